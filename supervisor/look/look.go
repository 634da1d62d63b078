// Package look owns looking at the app without the reviewer: loading a page in a preview tab, going back to a
// comment's place there, photographing it, and judging whether the page is broken.
package look

import (
	"context"
	"errors"
	"time"

	"gloss/bar"
	"gloss/browser"
	"gloss/browser/devtools"
	"gloss/browser/picture"
	"gloss/browser/problems"
	"gloss/sessions"
)

// Guard keeps a tab from writing. See [browser.WriteGuard].
type Guard interface {
	Refused() string
	Release()
	Released() bool
}

// Tab is what steps can be taken in: a preview, or the reviewer's own tab.
type Tab interface {
	bar.ScriptCaller
	Guard(ctx context.Context) (Guard, error)
}

// Preview is a tab that the reviewer does not see. See [browser.Preview].
type Preview interface {
	Tab
	Load(ctx context.Context, url string) error
	URL() string
	AwaitQuiet(ctx context.Context)
	Health(ctx context.Context) browser.Health
	Problems() []problems.Problem
	Capture(ctx context.Context) (picture.Shot, error)
	CaptureFull(ctx context.Context) (picture.Shot, error)
	Hover(ctx context.Context, x, y float64) error
	Click(ctx context.Context, x, y float64, button string, clicks int) error
	Type(ctx context.Context, text string) error
	Press(ctx context.Context, key string) error
	Close()
}

// Looker looks at a session's pages as they are now. Its methods may run side by side.
type Looker struct {
	// Open gives an empty preview in the session's logged-in context.
	Open func(context.Context, browser.PreviewOptions) (Preview, error)
	// OldErrors are the keys of errors that do not make a page count as broken.
	OldErrors []string
	// Store keeps a picture, and gives its name, or "" if there is none.
	Store func(png []byte) string
}

// View is one page in one state.
type View struct {
	URL    string
	Status int
	View   sessions.View
	// Broken says how the page is broken, or is "".
	Broken     string
	Problems   []sessions.Problem
	Screenshot string

	onlyMediaFailed bool // it is broken only in that a picture, a font or their like did not load
}

// mayHideElements reports whether an element may be absent because the page is broken.
func (v View) mayHideElements() bool { return v.Broken != "" && !v.onlyMediaFailed }

const (
	// patience is how long an element that is not there is waited for, once the page is quiet.
	patience  = 1500 * time.Millisecond
	pollEvery = 100 * time.Millisecond
)

// Reasons for not finding an element.
const (
	Gone         = "the element is no longer there"
	answeredForm = "its page answered a form, which was not sent again"
)

// poll calls try until it reports that it is done, fails, or patience has run out.
func poll(ctx context.Context, patience time.Duration, try func() (done bool, err error)) (bool, error) {
	for deadline := time.Now().Add(patience); ; {
		done, err := try()
		if movedOn := errors.Is(err, devtools.ErrGone); done || err != nil && !movedOn || time.Now().After(deadline) {
			return done, err
		}
		select {
		case <-ctx.Done():
			return false, ctx.Err()
		case <-time.After(pollEvery):
		}
	}
}

// explain says why looking failed, in words for the agent or the reviewer.
func explain(err error) string {
	if errors.Is(err, context.DeadlineExceeded) {
		return "there was no time left to get there"
	}
	return "Gloss could not get there: " + err.Error()
}
