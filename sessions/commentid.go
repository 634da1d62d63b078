package sessions

import "strings"

// NormalizeCommentID reads a comment's id as it is typed: "C1" and "c1:" are both "c1".
func NormalizeCommentID(typed string) string {
	return strings.ToLower(strings.TrimRight(unquote(typed), ":,."))
}
