package httpapi

// A reply, and the options that it may offer.

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"gloss/sessions"
)

// maxReplyBody has room for a picture in base64 for each option.
const maxReplyBody = maxBody + sessions.MaxOptions*(sessions.MaxPictureBytes*4/3+4)

// ReplyRequest is the body of POST /api/reply.
type ReplyRequest struct {
	// ID names comments as [sessions.Review.Answer] takes them.
	ID      string               `json:"id"`
	Status  sessions.ReplyStatus `json:"status"`
	Body    string               `json:"body"`
	Options []OptionRequest      `json:"options,omitempty"`
}

// OptionRequest has a label and one of the other fields. A session never opens a path that it is given.
type OptionRequest struct {
	Label string `json:"label"`
	// URL is an address in the app, which may be relative to the comment's page.
	URL string `json:"url,omitempty"`
	// Picture is one of the review's own, by the path that the API gave for it.
	Picture string `json:"picture,omitempty"`
	// Data is the content of any other picture.
	Data []byte `json:"data,omitempty"`
}

// ReplyResult is how the photographing of a reply's options went.
type ReplyResult struct {
	OptionProblems []OptionProblem `json:"optionProblems,omitempty"`
}

// OptionProblem is an option whose picture is missing, or may not show what was meant.
type OptionProblem struct {
	Comment string `json:"comment"`
	Label   string `json:"label"`
	Reason  string `json:"reason"`
	// Pending says that Gloss is still photographing it.
	Pending bool `json:"pending,omitempty"`
}

// Warnings is a line for each of the options' problems.
func (r ReplyResult) Warnings() (lines []string) {
	for _, problem := range r.OptionProblems {
		line := fmt.Sprintf("option %q of %s: %s", problem.Label, problem.Comment, problem.Reason)
		if !problem.Pending {
			line += ". To replace the options, reply again with other addresses or with pictures"
		}
		lines = append(lines, line)
	}
	return lines
}

// bodyLimit is the most bytes that a request to a path may have. On the link, a session's endpoints have a prefix.
func bodyLimit(path string) int64 {
	if strings.HasSuffix(path, "/api/reply") {
		return maxReplyBody
	}
	return maxBody
}

func handleReply(session Session) http.HandlerFunc {
	return bodyHandler(func(r *http.Request, body ReplyRequest) (any, error) {
		if r.ContentLength > maxBody && !slices.ContainsFunc(body.Options, func(option OptionRequest) bool { return option.Data != nil }) {
			return nil, errTooLarge
		}
		if body.Status == "" {
			body.Status = sessions.DefaultStatus(len(body.Options))
		}
		result, err := session.Reply(r.Context(), body)
		return replyResponse{true, result}, err
	})
}

type replyResponse struct {
	OK bool `json:"ok"`
	ReplyResult
}
