package httpapi

// POST /api/look.

import (
	"net/http"
	"time"

	"gloss/sessions"
)

// LookLimit is how long a look may run before the session responds with partial results.
const LookLimit = 26 * time.Second

// LookRequest says what to look at. An empty request means every comment of the last sent round or, if there is no
// round, the reviewer's page.
type LookRequest struct {
	Comments    []string             `json:"comments,omitempty" jsonschema:"Ids of comments, such as c1. The default is all of the last round."`
	URL         string               `json:"url,omitempty" jsonschema:"A path such as /settings, or a URL, to look at in place of comments."`
	Width       int                  `json:"width,omitempty" jsonschema:"The viewport's width for a page, in CSS pixels. 390 emulates the reviewer's phone, and 820 their tablet."`
	ColorScheme sessions.ColorScheme `json:"colorScheme,omitempty" jsonschema:"light or dark, for a page."`
	Selector    string               `json:"selector,omitempty" jsonschema:"Photograph only the page's first element that matches."`
	Full        bool                 `json:"full,omitempty" jsonschema:"Photograph the whole page, not only its first screen."`
}

// IsForPage reports whether the request is for a page instead of comments. Without a URL, it means the reviewer's page.
func (r LookRequest) IsForPage() bool {
	return r.URL != "" || r.Width != 0 || r.ColorScheme != "" || r.Selector != "" || r.Full
}

// Check returns an error for a request that is invalid regardless of the session's state.
func (r LookRequest) Check() error {
	switch {
	case len(r.Comments) > 0 && r.IsForPage():
		return Errorf(http.StatusBadRequest, "a comment is always shown in the view that it was written in: give either comments, or a page with its width, colour scheme and selector")
	case r.Width != 0 && (r.Width < sessions.MinWidth || r.Width > sessions.MaxWidth):
		return Errorf(http.StatusBadRequest, "the width is %d: give one from %d to %d", r.Width, sessions.MinWidth, sessions.MaxWidth)
	case r.ColorScheme != "" && r.ColorScheme != sessions.Light && r.ColorScheme != sessions.Dark:
		return Errorf(http.StatusBadRequest, "the colour scheme must be light or dark, not %q", r.ColorScheme)
	}
	return nil
}

// LookResult is the result of a look. Pictures are absolute paths.
type LookResult struct {
	// OK is false if any view is broken, or if Left is not empty.
	OK bool `json:"ok"`
	// Left lists the comments that the look did not reach in time. The next look starts with them.
	Left     []string      `json:"left,omitempty"`
	Views    []LookView    `json:"views"`
	Comments []LookComment `json:"comments,omitempty"`
}

// LookView is one page in one state.
type LookView struct {
	URL         string               `json:"url"`
	Status      int                  `json:"status,omitempty"`
	Viewport    sessions.Size        `json:"viewport"`
	ColorScheme sessions.ColorScheme `json:"colorScheme"`
	// Broken says how the page is broken.
	Broken     string `json:"broken,omitempty"`
	Screenshot string `json:"screenshot,omitempty"`
	// Reason says why the picture is missing, or why it does not show the requested element.
	Reason string `json:"reason,omitempty"`
	// Recorded says that recorded responses were used instead of the app's server.
	Recorded  bool               `json:"recorded,omitempty"`
	Problems  []sessions.Problem `json:"problems"`
	Elsewhere []LookSideEffect   `json:"elsewhere,omitempty"`
}

// LookSideEffect is a change that nobody asked for.
type LookSideEffect struct {
	Selector   string            `json:"selector"`
	Name       string            `json:"name,omitempty"`
	Text       string            `json:"text,omitempty"`
	Changes    []sessions.Change `json:"changes,omitempty"`
	Screenshot string            `json:"screenshot,omitempty"`
}

// LookComment is a comment's subject as it is now.
type LookComment struct {
	ID string `json:"id"`
	sessions.StateAfter
	// Also are the comment's other elements, in the same order as in the verdict.
	Also []sessions.StateAfter `json:"also,omitempty"`
}
