package problems

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/internal/lazyregexp"
)

const (
	// duplicateWindow is how soon, in milliseconds, a second entry about a URL counts as the same failure.
	duplicateWindow = 1000
	maxFailures     = 256
)

var (
	loadFailure = lazyregexp.New(`^Failed to load resource: (?:the server responded with a status of (\d+) \((.*)\)|(.*))`)
	// refusals are the other ways in which Chromium says that a request failed. Each gives a URL and a reason.
	refusals = []lazyregexp.Regexp{
		lazyregexp.New(`^WebSocket connection to '(.*?)' failed: ?(.*)`),
		lazyregexp.New(`^Access to .*? at '(.*?)' .*?has been (blocked by CORS policy.*)`),
		lazyregexp.New(`^Refused to (?:apply style|execute script) from '(.*?)' because (its MIME type .*?), and strict`),
	}
)

// A browserLog reads what the browser itself writes to the console.
type browserLog struct {
	isInspecting func() bool
	// Frames in one process share a log, and a new session receives all of its entries. Entries older than since are ignored.
	since  proto.RuntimeTimestamp
	recent map[string]failure // by URL
}

type failure struct {
	refused bool
	at      proto.RuntimeTimestamp
}

func (l *browserLog) read(entry *proto.LogLogEntry) (Problem, bool) {
	if entry.Level != proto.LogLogEntryLevelError || entry.Timestamp < l.since {
		return Problem{}, false
	}
	text := stripNoise(entry.Text)
	if strings.Contains(text, "Page entered Back-Forward Cache") { // The browser closes a page's sockets when the user navigates away.
		return Problem{}, false
	}
	if match := loadFailure().FindStringSubmatch(text); match != nil {
		p := Problem{Kind: Request, Text: cmp.Or(match[3], match[1]+" "+match[2]), URL: entry.URL}
		return p, !isFavicon(p.URL) && !l.isDuplicate(p.URL, failure{at: entry.Timestamp})
	}
	for _, refusal := range refusals {
		if match := refusal().FindStringSubmatch(text); match != nil {
			p := Problem{Kind: Request, Text: cmp.Or(match[2], "the connection failed"), URL: match[1]}
			return p, !l.isDuplicate(p.URL, failure{refused: true, at: entry.Timestamp})
		}
	}
	if strings.HasPrefix(text, "Uncaught ") { // An exception in a worker.
		return Problem{Kind: Exception, Text: text, URL: entry.URL}, true
	}
	return Problem{Kind: Console, Text: text, URL: entry.URL}, true
}

// isDuplicate reports whether this failure has already been reported. One request can be logged both as a load failure
// and as a refusal, in either order. Inspecting an element also repeats failures, because Chromium requests the style
// sheets again.
func (l *browserLog) isDuplicate(address string, now failure) bool {
	address = address[:min(len(address), maxArgument)]
	if last, known := l.recent[address]; known && (l.isInspecting() || last.refused != now.refused && now.at-last.at < duplicateWindow) {
		return true
	}
	if l.recent == nil || len(l.recent) >= maxFailures {
		l.reset()
	}
	l.recent[strings.Clone(address)] = now
	return false
}

func (l *browserLog) reset() { l.recent = map[string]failure{} }

// isFavicon reports whether the URL is the favicon, which the browser requests by itself.
func isFavicon(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.Path == "/favicon.ico"
}
