package sessions

import (
	"errors"
	"reflect"
	"slices"
)

// Patch is the difference between two states of one review. Its size is that of the change, not of the review.
type Patch struct {
	Round       *int    `json:"round,omitempty"`
	Phase       *Phase  `json:"phase,omitempty"`
	Message     *string `json:"message,omitempty"`
	Summary     *string `json:"summary,omitempty"`
	LastID      *int    `json:"lastId,omitempty"`
	Withdrawn   *bool   `json:"withdrawn,omitempty"`
	Live        *bool   `json:"live,omitempty"`
	AgentSeenAt *int64  `json:"agentSeenAt,omitempty"`

	Comments []Comment `json:"comments,omitempty"` // added or changed
	Removed  []string  `json:"removed,omitempty"`  // comments' ids

	Verdicts *Splice[Sent]    `json:"verdicts,omitempty"`
	Offered  *Splice[Comment] `json:"offered,omitempty"`
}

// Splice keeps the start of a list and replaces the rest.
type Splice[T any] struct {
	Keep int `json:"keep"`
	Add  []T `json:"add,omitempty"`
}

// Diff is the patch that turns before into after.
func Diff(before, after *Review) Patch {
	patch := Patch{
		Round:       ifChanged(before.Round, after.Round),
		Phase:       ifChanged(before.Phase, after.Phase),
		Message:     ifChanged(before.Message, after.Message),
		Summary:     ifChanged(before.Summary, after.Summary),
		LastID:      ifChanged(before.LastID, after.LastID),
		Withdrawn:   ifChanged(before.Withdrawn, after.Withdrawn),
		Live:        ifChanged(before.Live, after.Live),
		AgentSeenAt: ifChanged(before.AgentSeenAt, after.AgentSeenAt),
		Verdicts:    diffList(before.Verdicts, after.Verdicts),
		Offered:     diffList(before.Offered, after.Offered),
	}
	patch.Comments, patch.Removed = DiffComments(before.Comments, after.Comments)
	return patch
}

// DiffComments compares two lists that are in the order of their ids, as a review's are.
func DiffComments(before, after []Comment) (changed []Comment, removed []string) {
	for len(before) > 0 || len(after) > 0 {
		switch {
		case len(before) > 0 && len(after) > 0 && before[0].ID == after[0].ID:
			if !reflect.DeepEqual(&before[0], &after[0]) {
				changed = append(changed, after[0])
			}
			before, after = before[1:], after[1:]
		case len(after) == 0 || len(before) > 0 && idNumber(before[0].ID) < idNumber(after[0].ID):
			removed, before = append(removed, before[0].ID), before[1:]
		default:
			changed, after = append(changed, after[0]), after[1:]
		}
	}
	return changed, removed
}

// Apply makes the patch's changes. A patch read from outside may leave a review that fails [Review.Check].
func (r *Review) Apply(patch Patch) error {
	setIfGiven(&r.Round, patch.Round)
	setIfGiven(&r.Phase, patch.Phase)
	setIfGiven(&r.Message, patch.Message)
	setIfGiven(&r.Summary, patch.Summary)
	setIfGiven(&r.LastID, patch.LastID)
	setIfGiven(&r.Withdrawn, patch.Withdrawn)
	setIfGiven(&r.Live, patch.Live)
	setIfGiven(&r.AgentSeenAt, patch.AgentSeenAt)
	for _, id := range patch.Removed {
		if at, found := r.position(id); found {
			r.Comments = slices.Delete(r.Comments, at, at+1)
		}
	}
	for _, c := range patch.Comments {
		if at, found := r.position(c.ID); found {
			r.Comments[at] = c
		} else {
			r.Comments = slices.Insert(r.Comments, at, c)
		}
	}
	return errors.Join(patch.Verdicts.apply(&r.Verdicts), patch.Offered.apply(&r.Offered))
}

func diffList[T any](before, after []T) *Splice[T] {
	keep := 0
	for keep < min(len(before), len(after)) && reflect.DeepEqual(&before[keep], &after[keep]) {
		keep++
	}
	if keep == len(before) && keep == len(after) {
		return nil
	}
	return &Splice[T]{Keep: keep, Add: after[keep:]}
}

func (s *Splice[T]) apply(list *[]T) error {
	switch {
	case s == nil:
	case s.Keep < 0 || s.Keep > len(*list):
		return errors.New("a saved change does not match the review")
	default:
		*list = append((*list)[:s.Keep], s.Add...)
	}
	return nil
}

func ifChanged[T comparable](before, after T) *T {
	if before == after {
		return nil
	}
	return &after
}

func setIfGiven[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}
