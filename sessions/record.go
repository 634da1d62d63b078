package sessions

import "slices"

// Record is a whole review, in the form that is exported.
type Record struct {
	ReviewID  string         `json:"reviewId"`
	StartedAt int64          `json:"startedAt"`
	Phase     Phase          `json:"phase"`
	Approved  bool           `json:"approved"`
	Rounds    []RecordRound  `json:"rounds"`
	Unsent    []StateComment `json:"unsent"`
	// Offered are the comments that an earlier session left, and that wait to be restored.
	Offered []StateComment `json:"offered,omitempty"`
}

// IsEmpty reports whether the reviewer neither wrote nor approved anything in this review.
func (r Record) IsEmpty() bool {
	hasComments := func(round RecordRound) bool { return len(round.Comments) > 0 }
	return !r.Approved && len(r.Unsent) == 0 && !slices.ContainsFunc(r.Rounds, hasComments)
}

// RecordRound is a submitted round and the agent's answer to it.
type RecordRound struct {
	Round       int            `json:"round"`
	Page        string         `json:"page"`
	SubmittedAt int64          `json:"submittedAt"`
	Summary     *string        `json:"summary"`
	Comments    []StateComment `json:"comments"`
	Problems    []Problem      `json:"problems,omitempty"`
}

// Record returns the whole review for export. folder holds its pictures.
func (r *Review) Record(folder string) Record {
	comments := r.public(r.Comments, folder)
	record := Record{
		ReviewID: r.ID, StartedAt: r.StartedAt, Phase: r.Phase, Approved: r.Phase == Approved,
		Rounds: []RecordRound{}, Unsent: sentIn(0, comments), Offered: r.public(r.Offered, folder),
	}
	for _, sent := range r.Verdicts[:r.Round-1] {
		record.Rounds = append(record.Rounds, RecordRound{
			Round: sent.Round, Page: sent.Page, SubmittedAt: sent.At, Summary: OrNull(sent.Summary),
			Comments: sentIn(sent.Round, comments), Problems: sent.Problems,
		})
	}
	return record
}
