package sessions

// A reply's status, as people and agents type it. A reply that was meant to say "not done" must never be stored as done.

import (
	"regexp"
	"slices"
	"strings"
	"sync"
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

// plainStatuses are the words that almost always mean a status when they start a sentence, unlike "skip", "answer" or
// "pending".
var plainStatuses = []string{"declined", "question", "answered", "wontfix", "wontdo", "notdone", "notfixed"}

// The patterns that use \pL are slow to compile, so they are compiled on first use.
var (
	// statusLabel matches the start of "status=declined …", "--status declined …", "[declined] …" and "Declined: …".
	statusLabel = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?i)(?:(?:\p{Pd}*status\pZ*[:=]\pZ*|\p{Pd}+status\pZ+)([\pL_'’-]+)[:,.;]?(?:[\s\pZ]+|$)|[\[(]([\pL_'’ -]+)[\])]:?\s*|([\pL_'’ -]+?):(?:\s+|$))`)
	})
	// firstPhrase matches the start of "Not done. …" and "Won't fix — …", or a text that is no more than that.
	firstPhrase = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([\pL_'’ -]+?)(?:[.;](?:\s+|$)|\s+\p{Pd}+\s+|\s*—\s*|$)`)
	})
	// refusal matches a sentence in which "declined" must be a status, and cannot describe something on the page.
	refusal = regexp.MustCompile(`^(?i:declined),? (?i:because|as|since|due|too|for|it|this|that|i|we)\b`)
)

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

// MeansNotDone reports whether a word names a status other than [Done], or otherwise says that the work is unfinished.
func MeansNotDone(word string) bool {
	status, err := ParseReplyStatus(word)
	return err == nil && status != Done || slices.Contains(unfinishedWords, statusKey(word))
}

// IsPlainStatus reports whether words at the start of a sentence are likely to be a status other than [Done].
func IsPlainStatus(words string) bool { return slices.Contains(plainStatuses, statusKey(words)) }

// ParseReply reads a reply's status and text. With no status it has the [DefaultStatus] for its number of options,
// unless the text starts by naming another.
func ParseReply(status, body string, options int) (Reply, error) {
	text := strings.TrimSpace(body)
	switch label, phrase := statusLabel().FindStringSubmatch(text), firstPhrase().FindStringSubmatch(text); {
	case strings.TrimSpace(status) != "":
	case label != nil && MeansNotDone(strings.Join(label[1:], "")):
		status, body = strings.Join(label[1:], ""), text[len(label[0]):]
	case phrase != nil && IsPlainStatus(phrase[1]):
		status, body = phrase[1], text[len(phrase[0]):]
	case refusal.MatchString(text):
		status = string(Declined)
	default:
		status = string(DefaultStatus(options))
	}
	parsed, err := ParseReplyStatus(status)
	return Reply{Status: parsed, Body: body}, err
}
