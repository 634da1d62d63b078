package sessions

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"
)

// Limits on a verdict's problems: the number of distinct problems, and the approximate total bytes of their texts and URLs.
const (
	MaxProblems     = 20
	maxProblemBytes = 2500
)

// Problem is something that went wrong in the page.
type Problem struct {
	Kind  string `json:"kind" jsonschema:"An uncaught error, a console error or a failed request."`
	Text  string `json:"text" jsonschema:"What the browser reported. This is the page's text, not the reviewer's."`
	URL   string `json:"url,omitempty" jsonschema:"The request's address, or where the error arose."`
	Count int    `json:"count" jsonschema:"How many times it happened."`
}

// WithProblem returns a copy of problems with one more occurrence. A full list drops an entry of its most common kind
// to make room, so that a flood of failed requests cannot hide an exception.
func WithProblem(problems []Problem, kind, text, url string) []Problem {
	counts, size := map[string]int{}, 0
	for i, p := range problems {
		if p.Kind == kind && p.Text == text && p.URL == url {
			problems = slices.Clone(problems)
			problems[i].Count++
			return problems
		}
		counts[p.Kind]++
		size += len(p.Text) + len(p.URL)
	}
	added := Problem{Kind: kind, Text: text, URL: url, Count: 1}
	if len(problems) < MaxProblems && size < maxProblemBytes {
		return append(slices.Clip(problems), added)
	}
	evicted := 0
	for i, p := range problems {
		if counts[p.Kind] >= counts[problems[evicted].Kind] {
			evicted = i
		}
	}
	if counts[problems[evicted].Kind] <= counts[kind]+1 {
		return problems
	}
	return slices.Concat(problems[:evicted], problems[evicted+1:], []Problem{added})
}

// WithNotice is like [WithProblem] for a notice that some problems were dropped. The notice is added even to a full
// list. It goes first, because entries are dropped from the end.
func WithNotice(problems []Problem, kind, text string) []Problem {
	if slices.ContainsFunc(problems, func(p Problem) bool { return p.Kind == kind && p.Text == text && p.URL == "" }) {
		return WithProblem(problems, kind, text, "")
	}
	return slices.Concat([]Problem{{Kind: kind, Text: text, Count: 1}}, problems[:min(len(problems), MaxProblems-1)])
}

var (
	// varying is what differs between two loads of one page: queries, ids, times and positions in a file.
	varying = regexp.MustCompile(`\?[^\s)]*|[0-9a-f-]{8,}|\d{4,}|:\d+`)
	// failure is a failed request's status or network error.
	failure = regexp.MustCompile(`\b[45]\d\d\b|ERR_\w+`)
)

// ErrorKey is the same for an exception or a failed request each time that it happens. It is "" for a console
// error, which does not make a page count as broken.
func (p Problem) ErrorKey() string {
	var identity string
	switch p.Kind {
	case "exception":
		identity = p.Text // Leave out the URL, because a script's name can change with each build.
	case "request":
		address, _, _ := strings.Cut(p.URL, "#")
		identity = failure.FindString(p.Text) + " " + address
	default:
		return ""
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(varying.ReplaceAllString(identity, ""))))
}

// ErrorKeys returns the [Problem.ErrorKey] of each problem.
func ErrorKeys(problems []Problem) (keys []string) {
	for _, p := range problems {
		keys = append(keys, p.ErrorKey())
	}
	return keys
}

// NewErrors are the exceptions and failed requests among problems whose keys are not in old.
func NewErrors(problems []Problem, old []string) []Problem {
	return slices.DeleteFunc(slices.Clone(problems), func(p Problem) bool { return p.ErrorKey() == "" || slices.Contains(old, p.ErrorKey()) })
}

// RecordOldErrors notes the errors that the page had when the last round was sent.
func (r *Review) RecordOldErrors(keys []string) { r.latest().OldErrors = keys }

// OldErrors returns the keys of the errors that the page had when the last round was sent. sent is false if
// no round has been sent yet.
func (r *Review) OldErrors() (keys []string, sent bool) {
	if r.Round == 1 {
		return nil, false
	}
	round := r.Verdicts[r.Round-2]
	return slices.Concat(round.OldErrors, ErrorKeys(round.Problems)), true
}
