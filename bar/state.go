package bar

import (
	"reflect"

	"gloss/sessions"
)

// State is the session as one tab should show it.
type State struct {
	ReviewID      string         `json:"reviewId"`
	Round         int            `json:"round"`
	Phase         sessions.Phase `json:"phase"`
	Message       *string        `json:"message"`
	Summary       *string        `json:"summary"`
	Comments      []Comment      `json:"comments"`
	Delivered     bool           `json:"delivered"`
	StopWaitingAt *int64         `json:"stopWaitingAt"`
	Restorable    int            `json:"restorable"`
	Surroundings
}

// Surroundings are what a tab shows beside the review.
type Surroundings struct {
	Agent      string             `json:"agent"`
	Label      Label              `json:"label"`
	OtherNotes int                `json:"otherNotes"`
	Problems   []sessions.Problem `json:"problems"`
	Viewport   string             `json:"viewport"`
	KeepLogin  bool               `json:"keepLogin"`
}

// Label tells one session's window from another's.
type Label struct {
	Folder string `json:"folder"`
	Branch string `json:"branch"`
	Name   string `json:"name"`
	Hue    int    `json:"hue"`
}

// OtherSession is a row of the menu's list.
type OtherSession struct {
	ID    string         `json:"id"`
	Label Label          `json:"label"`
	Phase sessions.Phase `json:"phase"`
	Round int            `json:"round"`
	Ready bool           `json:"ready"`
}

// Comment is what the bar needs of one. Pictures are names to ask for.
type Comment struct {
	ID       string          `json:"id"`
	Body     string          `json:"body"`
	Page     string          `json:"page"`
	SentIn   *int            `json:"sentIn"`
	Pin      *sessions.Pin   `json:"pin,omitempty"`
	Before   string          `json:"before,omitempty"`
	Images   []string        `json:"images,omitempty"`
	Reopens  string          `json:"reopens,omitempty"`
	Reply    *sessions.Reply `json:"reply,omitempty"`
	AfterDue bool            `json:"afterDue,omitempty"`
	After    *After          `json:"after,omitempty"`
}

// After is an element once the agent has said ready.
type After struct {
	Found   bool   `json:"found"`
	Changed *bool  `json:"changed,omitempty"`
	Picture string `json:"picture,omitempty"`
}

// Update gives a tab its new state. To keep a long review quick, the state
// leaves out the first Keep comments, which are as the tab has them already.
type Update struct {
	Type  string `json:"type"`
	Keep  int    `json:"keep"`
	State State  `json:"state"`
}

// Feed remembers what one bar has been told. Its zero value is for a bar that knows nothing yet.
type Feed struct {
	review *sessions.Review
	around Surroundings
}

// Next brings the bar up to date, unless it is already. Neither argument may be changed afterwards.
func (f *Feed) Next(review *sessions.Review, around Surroundings) (update Update, news bool) {
	if review == f.review && reflect.DeepEqual(around, f.around) {
		return Update{}, false
	}
	var shown []sessions.Comment
	if f.review != nil {
		shown = f.review.Comments
	}
	f.review, f.around = review, around
	return newUpdate(review, around, shown), true
}

func newUpdate(review *sessions.Review, around Surroundings, shown []sessions.Comment) Update {
	keep := 0
	for keep < min(len(shown), len(review.Comments)) && reflect.DeepEqual(&shown[keep], &review.Comments[keep]) {
		keep++
	}
	if around.Problems == nil {
		around.Problems = []sessions.Problem{}
	}
	state := State{
		ReviewID: review.ID, Round: review.Round, Phase: review.Phase,
		Message: sessions.OrNull(review.Message), Summary: sessions.OrNull(review.Summary),
		Comments: []Comment{}, Delivered: review.Delivered(), Restorable: len(review.Offered), Surroundings: around,
	}
	if at, ok := review.StopWaitingAt(); ok {
		state.StopWaitingAt = &at
	}
	for _, c := range review.Comments[keep:] {
		state.Comments = append(state.Comments, newComment(c))
	}
	return Update{Type: "state", Keep: keep, State: state}
}

func newComment(c sessions.Comment) Comment {
	comment := Comment{
		ID: c.ID, Body: c.Body, Page: c.Page, SentIn: sessions.OrNull(c.SentIn), Pin: cleanPin(c.Pin),
		Images: c.Images, Reopens: c.Reopens, Reply: c.Reply, AfterDue: c.AfterDue,
	}
	if c.Pin != nil {
		comment.Before = c.Pin.Screenshot
	}
	if c.After != nil {
		comment.After = &After{Found: c.After.Found, Changed: c.After.Changed, Picture: c.After.Screenshot}
	}
	return comment
}
