package sessions

// Turn says whether a review needs its agent, without revealing any of the verdict.
type Turn struct {
	ReviewID string `json:"reviewId"`
	Phase    Phase  `json:"phase"`
	// Uncollected is set while there is a verdict that no agent has been given.
	Uncollected bool `json:"uncollected"`
	// SentAt distinguishes uncollected verdicts, even if a round is taken back and sent again.
	SentAt int64 `json:"sentAt,omitempty"`
}

// Turn describes whose turn it is.
func (r *Review) Turn() Turn {
	turn := Turn{ReviewID: r.ID, Phase: r.Phase, Uncollected: r.HasVerdict() && !r.Delivered()}
	if turn.Uncollected {
		turn.SentAt = r.latest().At
	}
	return turn
}
