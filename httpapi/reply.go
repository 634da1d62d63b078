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
	// ID is a list of comment ids, in the format that [sessions.Review.Answer] accepts.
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
	// Picture is the path of a picture that is already in the review, as the API returned it.
	Picture string `json:"picture,omitempty"`
	// Data is the content of any other picture.
	Data []byte `json:"data,omitempty"`
}

// ReplyResult lists the problems that Gloss had in photographing a reply's options.
type ReplyResult struct {
	OptionProblems []OptionProblem `json:"optionProblems,omitempty"`
}

// OptionProblem describes an option whose picture is missing, or may not show what the agent intended.
type OptionProblem struct {
	Comment string `json:"comment"`
	Label   string `json:"label"`
	Reason  string `json:"reason"`
	// Pending says that Gloss is still photographing it.
	Pending bool `json:"pending,omitempty"`
}

// Warnings returns one line for each option problem.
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

// bodyLimit returns the maximum body size for a path. It matches the suffix, because the link adds a prefix to a session's paths.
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
