package sessions

// A reply's status, as people and agents type it. A reply that was meant to say "not done" must never be stored as done.

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// statusWords are in lower case, without spaces or punctuation.
var statusWords = map[ReplyStatus][]string{
	Done:     {"done", "fixed", "resolved", "complete", "completed", "addressed", "implemented", "applied"},
	Declined: {"declined", "decline", "rejected", "reject", "refused", "denied", "wontfix", "wontdo", "skipped", "skip", "notdone", "notfixed"},
	Question: {"question", "ask", "clarify", "clarification", "needsinfo", "needinfo", "unclear"},
	Answered: {"answered", "answer", "explained"},
}

// unfinishedWords say that the work is not done, but not which of the other statuses is meant.
var unfinishedWords = []string{"blocked", "partial", "pending", "todo", "wip", "inprogress", "failed", "deferred", "postponed"}

// statusLabels match a status at the start of a text: "status=declined …", "[declined] …" and "Declined: …".
var statusLabels = []*regexp.Regexp{
	regexp.MustCompile(`^(?i:\p{Pd}*status)(?:\pZ*[:=]\pZ*|\pZ+)([\pL_'’-]+)[:,.;]?(?:[\s\pZ]+|$)`),
	regexp.MustCompile(`^[\[(]([\pL_'’ -]+)[\])]:?\s*`),
	regexp.MustCompile(`^([\pL_'’ -]+?)(?:[:,.;](?:\s+|$)|\s+\p{Pd}+\s+|\s*—\s*|$)`),
}

func statusKey(typed string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, typed)
}

// ParseReplyStatus reads a status or a common synonym: "Declined" and "won't fix" are both [Declined].
func ParseReplyStatus(typed string) (ReplyStatus, error) {
	for status, words := range statusWords {
		if slices.Contains(words, statusKey(typed)) {
			return status, nil
		}
	}
	return "", refuse(Invalid, "%.40q is not a status: use one of done, declined, question, answered", typed)
}

// MeansNotDone reports whether a word, taken as a status, would be any but [Done].
func MeansNotDone(word string) bool {
	status, err := ParseReplyStatus(word)
	return err == nil && status != Done || slices.Contains(unfinishedWords, statusKey(word))
}

// ParseReply reads a reply's status and text. With no status it is [Done], unless the text starts with another as its label.
func ParseReply(status, body string) (Reply, error) {
	if strings.TrimSpace(status) == "" {
		status = string(Done)
		text := strings.TrimSpace(body)
		for _, label := range statusLabels {
			if match := label.FindStringSubmatch(text); match != nil && MeansNotDone(match[1]) {
				status, body = match[1], text[len(match[0]):]
				break
			}
		}
	}
	parsed, err := ParseReplyStatus(status)
	return Reply{parsed, body}, err
}
