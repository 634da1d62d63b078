// Package sessions holds the rules of a review: its phases, comments and
// verdicts. It does no I/O and reads no clock; times are given to it, in
// milliseconds since the epoch.
package sessions

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"
)

// Phase says whose turn it is.
type Phase string

// The phases of a review.
const (
	Reviewing Phase = "reviewing"
	Submitted Phase = "submitted"
	Working   Phase = "working"
	Approved  Phase = "approved"
)

// Limits. Lengths are in characters.
const (
	MaxCommentLength = 20_000
	MaxMessageLength = 2_000
	MaxSummaryLength = 20_000
	MaxComments      = 2_000
	MaxImages        = 10
	MaxPictureBytes  = 10 << 20
	MaxSessions      = 100
)

// Review holds all the comments, replies and verdicts of one review. Its owner changes a [Review.Clone], and keeps the
// clone only if the change succeeded and was saved.
type Review struct {
	ID        string    `json:"id"`
	StartedAt int64     `json:"startedAt"`
	Round     int       `json:"round"` // the round being written
	Phase     Phase     `json:"phase"`
	Message   string    `json:"message,omitempty"`
	Summary   string    `json:"summary,omitempty"`
	Comments  []Comment `json:"comments"`
	LastID    int       `json:"lastId"`

	// Live means that comments are sent without Submit. See live.go.
	Live bool `json:"live,omitempty"`
	// Verdicts has one entry for each submitted round, then one for the approval.
	Verdicts []Sent `json:"verdicts,omitempty"`
	// Withdrawn is set when the reviewer takes a round back or stops waiting, and is cleared when the next round is delivered.
	// While it is set, a late "working" or "ready" from the agent is refused.
	Withdrawn   bool  `json:"withdrawn,omitempty"`
	AgentSeenAt int64 `json:"agentSeenAt,omitempty"`
	// Offered are undelivered comments from an earlier session or a closed tab, which [Review.Restore] adds.
	Offered []Comment `json:"offered,omitempty"`
}

// Sent records a verdict that the reviewer gave.
type Sent struct {
	Round    int       `json:"round"`
	Page     string    `json:"page"`
	At       int64     `json:"at"`
	Problems []Problem `json:"problems,omitempty"`
	// OldErrors has the key of every error that the page had when the round was sent. Problems may list only
	// some of them.
	OldErrors []string `json:"oldErrors,omitempty"`
	Delivered bool     `json:"delivered,omitempty"` // a client has collected the verdict
	Seen      bool     `json:"seen,omitempty"`      // a client has read the round in the state
	Answered  bool     `json:"answered,omitempty"`  // the agent said ready
	Summary   string   `json:"summary,omitempty"`
}

// New starts a review.
func New(id string, now int64) *Review {
	return &Review{ID: id, StartedAt: now, Round: 1, Phase: Reviewing}
}

// Clone returns a copy that can be changed. The values that comments point to are shared, so replace them instead of
// changing them.
func (r *Review) Clone() *Review {
	clone := *r
	clone.Comments = slices.Clone(r.Comments)
	clone.Verdicts = slices.Clone(r.Verdicts)
	clone.Offered = slices.Clone(r.Offered)
	return &clone
}

// Comment finds a comment by its id.
func (r *Review) Comment(id string) (Comment, bool) {
	if c := r.find(id); c != nil {
		return *c, true
	}
	return Comment{}, false
}

// Unsent counts the comments that the next round would carry.
func (r *Review) Unsent() int {
	count := 0
	for _, c := range r.Comments {
		if !c.Sent() {
			count++
		}
	}
	return count
}

// Files names every file that the review refers to.
func (r *Review) Files() []string {
	var names []string
	for _, c := range slices.Concat(r.Comments, r.Offered) {
		names = append(names, c.Files()...)
	}
	return names
}

// Check validates a review that was read from disk, and returns the first inconsistency.
func (r *Review) Check() error {
	verdicts := r.Round - 1
	switch r.Phase {
	case Reviewing:
	case Submitted, Working:
		if r.Round < 2 {
			return fmt.Errorf("it is %s with no round sent", r.Phase)
		}
	case Approved:
		verdicts++
	default:
		return fmt.Errorf("unknown phase %q", r.Phase)
	}
	if r.ID == "" || r.Round < 1 || len(r.Verdicts) != verdicts {
		return fmt.Errorf("review %q has %d verdicts in round %d", r.ID, len(r.Verdicts), r.Round)
	}
	for i, sent := range r.Verdicts {
		if sent.Round != i+1 {
			return fmt.Errorf("verdict %d is for round %d", i+1, sent.Round)
		}
	}
	last := 0
	for _, c := range r.Comments {
		number := idNumber(c.ID)
		if number <= last || number > r.LastID || c.SentIn < 0 || c.SentIn >= r.Round || c.Queued && (c.Sent() || !r.Live) {
			return fmt.Errorf("comment %q has an invalid id, round or queued state", c.ID)
		}
		last = number
	}
	return nil
}

func (r *Review) find(id string) *Comment {
	if at, found := r.position(id); found && r.Comments[at].ID == id { // "c07" has c7's number.
		return &r.Comments[at]
	}
	return nil
}

// position returns the index at which a comment is, or would be inserted. Comments are sorted by id.
func (r *Review) position(id string) (at int, found bool) {
	return slices.BinarySearchFunc(r.Comments, idNumber(id), func(c Comment, number int) int { return cmp.Compare(idNumber(c.ID), number) })
}

// latest returns the last verdict. A verdict always exists unless the phase is reviewing.
func (r *Review) latest() *Sent { return &r.Verdicts[len(r.Verdicts)-1] }

func (r *Review) withAgent() bool { return r.Phase == Submitted || r.Phase == Working }

// Reason classifies a refusal, so that callers can map it to an HTTP status.
type Reason int

// Why a change can be refused.
const (
	Invalid  Reason = iota + 1 // wrong at any time
	Conflict                   // wrong in this phase
	Unknown                    // names something that isn't there
)

// Refusal is a change that the rules do not allow. Its text can be shown to the reviewer or the agent.
type Refusal struct {
	Reason Reason
	Text   string
}

func (r *Refusal) Error() string { return r.Text }

func refuse(reason Reason, format string, args ...any) error {
	return &Refusal{Reason: reason, Text: fmt.Sprintf(format, args...)}
}

// CheckLength refuses a text of more than limit characters. what names it, as in "reply".
func CheckLength(what, text string, limit int) error {
	if length := utf8.RuneCountInString(text); length > limit {
		return refuse(Invalid, "the %s is %s characters long and the limit is %s: shorten it", what, thousands(length), thousands(limit))
	}
	return nil
}

func thousands(n int) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}
