package sessions

// A review as agents and scripts see it. These types are a public API: add keys, but never change one.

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
	Warnings []string         `json:"warnings,omitempty" jsonschema:"What the agent should put right before it edits, in sentences."`
}

// VerdictComment is a comment in a verdict.
type VerdictComment struct {
	ID        string   `json:"id" jsonschema:"c1, c2 and so on, never reused in a review."`
	Kind      string   `json:"kind" jsonschema:"Whether the comment has a target."`
	Body      string   `json:"body" jsonschema:"The reviewer's words."`
	Page      string   `json:"page" jsonschema:"The page that it was written on."`
	CreatedAt int64    `json:"createdAt" jsonschema:"Milliseconds since the epoch."`
	SentIn    *int     `json:"sentIn" jsonschema:"The round that carried it."`
	Target    *Target  `json:"target" jsonschema:"The element that it points at, or null."`
	Also      []Target `json:"also,omitempty" jsonschema:"The further elements that it points at, or the main things inside its region."`
	Attachments
}

// Attachments are the keys that a comment has in both the verdict and the state.
type Attachments struct {
	Screenshot string    `json:"screenshot,omitempty" jsonschema:"Absolute path of a PNG of the viewport, with the target outlined."`
	Images     []string  `json:"images,omitempty" jsonschema:"Absolute paths of pictures that the reviewer pasted."`
	Drawing    string    `json:"drawing,omitempty" jsonschema:"Absolute path of a PNG of the viewport with what the reviewer drew on it, in red."`
	Reopens    string    `json:"reopens,omitempty" jsonschema:"The id of the earlier comment that was not fixed."`
	ReplyTo    string    `json:"replyTo,omitempty" jsonschema:"The id of the earlier comment whose thread this continues."`
	Choice     string    `json:"choice,omitempty" jsonschema:"The label of the option that the reviewer picked, from those in its thread."`
	Thread     []Message `json:"thread,omitempty" jsonschema:"All that was said before it in its thread, oldest first."`
	View       *View     `json:"view,omitempty" jsonschema:"How the page was shown when it was written."`
	Steps      []Step    `json:"steps,omitempty" jsonschema:"The last things that the reviewer did in the page since their previous comment, oldest first."`
	Missing    []Part    `json:"missing,omitempty" jsonschema:"What Gloss could not capture for this comment."`
}

// State is the current state of a review.
type State struct {
	ReviewID string         `json:"reviewId"`
	Round    int            `json:"round"`
	Phase    Phase          `json:"phase"`
	Message  *string        `json:"message"`
	Summary  *string        `json:"summary"`
	Comments []StateComment `json:"comments"`
	Live     bool           `json:"live"`
	// SummaryRound is the round that Summary answers.
	SummaryRound *int `json:"summaryRound"`
}

// StateComment is a comment in the state.
type StateComment struct {
	ID        string       `json:"id"`
	Body      string       `json:"body"`
	CreatedAt int64        `json:"createdAt"`
	Page      string       `json:"page"`
	SentIn    *int         `json:"sentIn"`
	Pin       *Target      `json:"pin,omitempty"`
	Also      []StateExtra `json:"also,omitempty"`
	Attachments
	Reply *Reply `json:"reply,omitempty"`
	// EarlierReplies are the replies before Reply, oldest first.
	EarlierReplies []Reply     `json:"earlierReplies,omitempty"`
	Resolved       bool        `json:"resolved,omitempty"`
	After          *StateAfter `json:"after,omitempty"`
}

// StateExtra is one of a comment's further elements in the state.
type StateExtra struct {
	Target
	After *StateAfter `json:"after,omitempty"`
}

// StateAfter is an [After] in the state.
type StateAfter struct {
	Found      bool     `json:"found"`
	Changed    *bool    `json:"changed,omitempty"`
	Screenshot string   `json:"screenshot,omitempty"`
	Changes    []Change `json:"changes,omitempty"`
	Reason     string   `json:"reason,omitempty"`
	Recorded   bool     `json:"recorded,omitempty"`
	// Surroundings is a picture of the element, outlined, with what is around it.
	Surroundings string `json:"surroundings,omitempty"`
	Outcome
}

// Verdict returns the current verdict. Call it only if [Review.HasVerdict]. folder holds the review's pictures.
func (r *Review) Verdict(folder string) Verdict {
	sent := r.latest()
	verdict := Verdict{
		Version: VerdictVersion, ReviewID: r.ID, Approved: r.Phase == Approved,
		Round: sent.Round, Page: sent.Page, Comments: []VerdictComment{}, Problems: sent.Problems,
	}
	for _, c := range sentIn(sent.Round, r.public(r.Comments, folder)) {
		out := VerdictComment{
			ID: c.ID, Kind: General, Body: c.Body, Page: c.Page, CreatedAt: c.CreatedAt,
			SentIn: c.SentIn, Target: c.Pin, Attachments: c.Attachments,
		}
		if c.Pin != nil {
			out.Kind = Pinned
		}
		for _, extra := range c.Also {
			out.Also = append(out.Also, extra.Target)
		}
		verdict.Comments = append(verdict.Comments, out)
	}
	verdict.Warnings = checkoutWarnings(verdict.Comments)
	return verdict
}

func checkoutWarnings(comments []VerdictComment) []string {
	for _, c := range comments {
		if c.Target != nil && c.Target.Checkout != "" {
			return []string{"The window shows the server of another checkout (see target.checkout), so your edits will not appear in it. " +
				"Start the server in this worktree, and run gloss open with its URL. Do not edit the other checkout's files."}
		}
	}
	return nil
}

// State returns the current state of the review. folder holds its pictures.
func (r *Review) State(folder string) State {
	return State{
		ReviewID: r.ID, Round: r.Round, Phase: r.Phase,
		Message: OrNull(r.Message), Summary: OrNull(r.Summary), Comments: r.public(r.Comments, folder),
		Live: r.Live, SummaryRound: OrNull(r.SummaryRound()),
	}
}

// sentIn returns the comments sent in a round or, for round 0, the unsent comments.
func sentIn(round int, comments []StateComment) []StateComment {
	chosen := []StateComment{}
	for _, c := range comments {
		if c.SentIn == nil && round == 0 || c.SentIn != nil && *c.SentIn == round {
			chosen = append(chosen, c)
		}
	}
	return chosen
}

func (r *Review) public(comments []Comment, folder string) []StateComment {
	all, threadOf := make([]StateComment, len(comments)), r.threads()
	for i, c := range comments {
		all[i] = c.public(folder)
		for _, message := range threadOf(c) {
			message.Options = publicOptions(message.Options, folder)
			all[i].Thread = append(all[i].Thread, message)
		}
	}
	return all
}

func (c Comment) public(folder string) StateComment {
	out := StateComment{
		ID: c.ID, Body: c.Body, CreatedAt: c.CreatedAt, Page: c.Page, SentIn: OrNull(c.SentIn), Resolved: c.Resolved,
		Attachments: Attachments{
			Screenshot: PathOf(folder, c.Screenshot), Reopens: c.Reopens, ReplyTo: c.ReplyTo, View: c.View, Steps: c.Steps, Missing: c.MissingParts(),
		},
	}
	out.Drawing = PathOf(folder, c.Drawing().File())
	for _, name := range c.Images {
		out.Images = append(out.Images, PathOf(folder, name))
	}
	for _, reply := range c.EarlierReplies {
		out.EarlierReplies = append(out.EarlierReplies, reply.public(folder))
	}
	if c.Reply != nil {
		out.Reply = new(c.Reply.public(folder))
	}
	if c.Shown != nil {
		out.Choice = c.Shown.Choice
	}
	if c.Pin != nil {
		first := Extra{Pin: *c.Pin, Progress: c.Progress}.public(folder)
		first.Wanted = c.wanted(folder)
		out.Pin, out.After = &first.Target, first.After
	} else if c.After != nil {
		out.After = new(c.After.Public(folder))
	}
	for _, extra := range c.Also {
		out.Also = append(out.Also, extra.public(folder))
	}
	return out
}

func (e Extra) public(folder string) StateExtra {
	out := StateExtra{Target: e.Pin.Target}
	out.Screenshot = PathOf(folder, out.Screenshot)
	if e.After != nil {
		out.After = new(e.After.Public(folder))
	}
	return out
}

// Public converts the After to the form that agents receive. folder holds its picture.
func (a After) Public(folder string) StateAfter {
	return StateAfter{
		Found: a.Found, Changed: a.Changed, Changes: a.Changes, Reason: a.Reason, Recorded: a.Recorded, Outcome: a.Outcome,
		Screenshot: PathOf(folder, a.Screenshot), Surroundings: PathOf(folder, a.Framed.file()),
	}
}

// PathOf returns the path of a review's file, or "" if name is empty.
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
