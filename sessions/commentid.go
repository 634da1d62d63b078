package sessions

import "strings"

// NormalizeCommentID reads a comment's id as it is typed: "C1", "c1:", "#1" and "1" are all "c1".
func NormalizeCommentID(typed string) string {
	id := strings.TrimPrefix(strings.ToLower(strings.TrimRight(unquote(typed), ":,.")), "#")
	if idNumber("c"+id) > 0 {
		return "c" + id
	}
	return id
}
