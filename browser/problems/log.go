package problems

import (
	"net/url"
	"strings"

	"github.com/go-rod/rod/lib/proto"
)

// fromLog reads what the browser itself writes to the console.
func fromLog(entry *proto.LogLogEntry) (Problem, bool) {
	if entry.Level != proto.LogLogEntryLevelError {
		return Problem{}, false
	}
	if entry.Source != proto.LogLogEntrySourceNetwork {
		return Problem{Kind: Console, Text: entry.Text, URL: entry.URL}, true
	}
	text := strings.TrimPrefix(entry.Text, "Failed to load resource: ")
	return Problem{Kind: Request, Text: text, URL: entry.URL}, !isFavicon(entry.URL)
}

func isFavicon(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.Path == "/favicon.ico"
}
