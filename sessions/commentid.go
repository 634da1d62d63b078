package sessions

// Parsing comment ids as people and agents type them.

import (
	"regexp"
	"slices"
	"strings"
)

const (
	allComments = "all"
	typedID     = `#?c?\d+`
)

var (
	idRange     = regexp.MustCompile(`(` + typedID + `)\s*(?:\p{Pd}+|\.{2,3}|…|\b(?:to|through)\b)\s*(` + typedID + `)`)
	idSeparator = regexp.MustCompile(`(?:[\s,;&+/]|\band\b)+`)
	idOrRange   = regexp.MustCompile(`^(?:` + allComments + `|c\d+(?:-c\d+)?)$`)
)

// NormalizeCommentID reads a comment's id as it is typed: "C1", "c1:", "#1" and "1" are all "c1".
func NormalizeCommentID(typed string) string {
	id := strings.TrimPrefix(strings.ToLower(strings.TrimRight(unquote(typed), ":,.")), "#")
	if idNumber("c"+id) > 0 {
		return "c" + id
	}
	return id
}

// ParseCommentList splits a list such as "C1, 2 and c4..c6" into "c1", "c2" and "c4-c6".
// ok reports whether it has items, and each is an id, a range or "all".
func ParseCommentList(typed string) (items []string, ok bool) {
	ok = true
	for _, item := range idSeparator.Split(idRange.ReplaceAllString(strings.ToLower(unquote(typed)), "$1-$2"), -1) {
		if first, last, isRange := strings.Cut(item, "-"); isRange {
			item = NormalizeCommentID(first) + "-" + NormalizeCommentID(last)
		} else if item = NormalizeCommentID(item); item == "" {
			continue
		}
		items, ok = append(items, item), ok && idOrRange.MatchString(item)
	}
	return items, ok && len(items) > 0
}

// named returns the sent comments in a typed list of ids, without duplicates. "all" means the comments of round.
func (r *Review) named(typed string, round int) (comments []Comment, err error) {
	items, _ := ParseCommentList(typed) // An invalid item is refused below, with an error that names it.
	if len(items) == 0 {
		items = []string{typed}
	}
	for _, item := range items {
		more := r.sentIn(round)
		if item != allComments {
			if more, err = r.inRange(item); err != nil {
				return nil, err
			}
		}
		for _, c := range more {
			if !slices.ContainsFunc(comments, func(other Comment) bool { return other.ID == c.ID }) {
				comments = append(comments, c)
			}
		}
	}
	return comments, nil
}

// inRange returns the sent comments for one id, or for a range such as "c2-c5". Both ends must exist. Deleted comments
// between them are skipped.
func (r *Review) inRange(item string) ([]Comment, error) {
	ends := []string{item}
	if idOrRange.MatchString(item) {
		ends = strings.Split(item, "-")
	}
	var numbers []int
	for _, id := range ends {
		if _, err := r.findSent(id); err != nil {
			return nil, err
		}
		numbers = append(numbers, idNumber(id))
	}
	return slices.DeleteFunc(slices.Clone(r.Comments), func(c Comment) bool {
		return !c.Sent() || idNumber(c.ID) < slices.Min(numbers) || idNumber(c.ID) > slices.Max(numbers)
	}), nil
}

func (r *Review) sentIn(round int) []Comment {
	return slices.DeleteFunc(slices.Clone(r.Comments), func(c Comment) bool { return !c.Sent() || c.SentIn != round })
}
