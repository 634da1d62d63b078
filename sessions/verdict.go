package sessions

// A review as agents and scripts see it. These shapes are a promise: add keys, never change one.

import "path/filepath"

// VerdictVersion is the "version" of every verdict.
const VerdictVersion = 1

// The kinds of comment in a verdict.
const (
	General = "general"
	Pinned  = "pinned"
)

// Verdict is what the reviewer decided: a round of comments, or approval.
type Verdict struct {
	Version  int              `json:"version" jsonschema:"Always 1. Keys may be added without changing it."`
	ReviewID string           `json:"reviewId" jsonschema:"Random for each review. With the round, it tells verdicts apart."`
	Approved bool             `json:"approved" jsonschema:"True only if the reviewer pressed Approve."`
	Round    int              `json:"round" jsonschema:"Counted from 1 in each review."`
	Page     string           `json:"page" jsonschema:"The page that the reviewer was on."`
	Comments []VerdictComment `json:"comments" jsonschema:"This round's comments. Empty on approval."`
	Problems []Problem        `json:"problems,omitempty" jsonschema:"What went wrong in the page since the last ready."`
}

// VerdictComment is a comment in a verdict.
type VerdictComment struct {
	ID        string  `json:"id" jsonschema:"c1, c2 and so on, never reused in a review."`
	Kind      string  `json:"kind" jsonschema:"Whether the comment has a target."`
	Body      string  `json:"body" jsonschema:"The reviewer's words."`
	Page      string  `json:"page" jsonschema:"The page that it was written on."`
	CreatedAt int64   `json:"createdAt" jsonschema:"Milliseconds since the epoch."`
	SentIn    *int    `json:"sentIn" jsonschema:"The round that carried it."`
	Target    *Target `json:"target" jsonschema:"The element that it points at, or null."`
	Attachments
}

// Attachments are the keys that a comment has in both the verdict and the state.
type Attachments struct {
	Screenshot string   `json:"screenshot,omitempty" jsonschema:"Absolute path of a PNG of the viewport, with the target outlined."`
	Images     []string `json:"images,omitempty" jsonschema:"Absolute paths of pictures that the reviewer pasted."`
	Reopens    string   `json:"reopens,omitempty" jsonschema:"The id of the earlier comment that was not fixed."`
	View       *View    `json:"view,omitempty" jsonschema:"How the page was shown when it was written."`
	Steps      []Step   `json:"steps,omitempty" jsonschema:"The last things that the reviewer did in the page since their previous comment, oldest first."`
	Missing    []Part   `json:"missing,omitempty" jsonschema:"What Gloss could not capture for this comment."`
}

// State is a review as it stands.
type State struct {
	ReviewID string         `json:"reviewId"`
	Round    int            `json:"round"`
	Phase    Phase          `json:"phase"`
	Message  *string        `json:"message"`
	Summary  *string        `json:"summary"`
	Comments []StateComment `json:"comments"`
}

// StateComment is a comment in the state.
type StateComment struct {
	ID        string  `json:"id"`
	Body      string  `json:"body"`
	CreatedAt int64   `json:"createdAt"`
	Page      string  `json:"page"`
	SentIn    *int    `json:"sentIn"`
	Pin       *Target `json:"pin,omitempty"`
	Attachments
	Reply *Reply      `json:"reply,omitempty"`
	After *StateAfter `json:"after,omitempty"`
}

// StateAfter is an [After] in the state.
type StateAfter struct {
	Found      bool     `json:"found"`
	Changed    *bool    `json:"changed,omitempty"`
	Screenshot string   `json:"screenshot,omitempty"`
	Changes    []Change `json:"changes,omitempty"`
	Reason     string   `json:"reason,omitempty"`
}

// Verdict is the verdict that stands, if [Review.HasVerdict]. folder holds the review's pictures.
func (r *Review) Verdict(folder string) Verdict {
	sent := r.latest()
	verdict := Verdict{
		Version: VerdictVersion, ReviewID: r.ID, Approved: r.Phase == Approved,
		Round: sent.Round, Page: sent.Page, Comments: []VerdictComment{}, Problems: sent.Problems,
	}
	for _, c := range r.commentsSentIn(sent.Round, folder) {
		kind := General
		if c.Pin != nil {
			kind = Pinned
		}
		verdict.Comments = append(verdict.Comments, VerdictComment{
			ID: c.ID, Kind: kind, Body: c.Body, Page: c.Page, CreatedAt: c.CreatedAt,
			SentIn: c.SentIn, Target: c.Pin, Attachments: c.Attachments,
		})
	}
	return verdict
}

// State is the review as it stands. folder holds its pictures.
func (r *Review) State(folder string) State {
	state := State{
		ReviewID: r.ID, Round: r.Round, Phase: r.Phase,
		Message: OrNull(r.Message), Summary: OrNull(r.Summary), Comments: []StateComment{},
	}
	for _, c := range r.Comments {
		state.Comments = append(state.Comments, c.public(folder))
	}
	return state
}

func (r *Review) commentsSentIn(round int, folder string) []StateComment {
	comments := []StateComment{}
	for _, c := range r.Comments {
		if c.SentIn == round {
			comments = append(comments, c.public(folder))
		}
	}
	return comments
}

func (c Comment) public(folder string) StateComment {
	path := func(name string) string { return PathOf(folder, name) }
	out := StateComment{
		ID: c.ID, Body: c.Body, CreatedAt: c.CreatedAt, Page: c.Page, SentIn: OrNull(c.SentIn), Reply: c.Reply,
		Attachments: Attachments{Screenshot: path(c.Screenshot), Reopens: c.Reopens, View: c.View, Steps: c.Steps, Missing: c.Missing},
	}
	for _, name := range c.Images {
		out.Images = append(out.Images, path(name))
	}
	if c.Pin != nil {
		out.Pin = new(c.Pin.Target)
		out.Pin.Screenshot = path(c.Pin.Screenshot)
	}
	if c.After != nil {
		out.After = new(c.After.Public(folder))
	}
	return out
}

// Public is the After as agents see it. folder holds its picture.
func (a After) Public(folder string) StateAfter {
	return StateAfter{Found: a.Found, Changed: a.Changed, Screenshot: PathOf(folder, a.Screenshot), Changes: a.Changes, Reason: a.Reason}
}

// PathOf is where a review's file is, or "" for no name.
func PathOf(folder, name string) string {
	if name == "" {
		return ""
	}
	return filepath.Join(folder, name)
}

// OrNull makes a zero value null in JSON.
func OrNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
