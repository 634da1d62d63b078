package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

// session is a real session, and the model of it.
type session struct {
	*harness.Project
	soak    *soak
	number  int
	model   review
	written int              // texts so far, to make each one different
	saves   int              // how often the reviewer has clicked the app's Save button
	waiting *harness.Running // the agent's gloss wait, if one is in flight
}

func openSession(soak *soak, machine *harness.World, number int) *session {
	s := &session{Project: openApp(machine), soak: soak, number: number}
	s.begin(newReview(nil))
	return s
}

// begin sets the model to a review that has just been opened. Only its random id is read from the session.
func (s *session) begin(next review) {
	if next.id = s.State().ReviewID; next.id == s.model.id {
		s.soak.t.Fatalf("session %d went on with review %s, which had ended", s.number, next.id)
	}
	s.model = next
}

// reopen waits for the session to end, and opens the next one.
func (s *session) reopen() {
	s.Ended()
	if s.waiting != nil {
		s.waiting.Result().Fails(1, "")
		s.waiting = nil
	}
	s.Open(s.URL)
	s.begin(s.model.next())
}

func (s *session) agentHasRound() bool { return s.model.delivered && s.model.phase != "reviewing" }

// observe reads the session's state. GET /api/state would count as seeing a submitted round. So while a round is
// unseen, or live mode may be about to send one, the state is read with status and export, which must not count.
func (s *session) observe() (harness.State, error) {
	status := s.Status()
	if status.Running && status.Page != s.URL {
		return harness.State{}, fmt.Errorf("the session's page is %s, but the reviewer is on %s", status.Page, s.URL)
	}
	isUnseen := status.Phase == "submitted" && (!s.model.seen || status.Round != s.model.round)
	if mayBeSending := status.Phase == "reviewing" && status.Live; !isUnseen && !mayBeSending {
		return s.TryState()
	}
	var record struct {
		ReviewID string
		Rounds   []struct{ Comments []harness.Comment }
		Unsent   []harness.Comment
	}
	s.Gloss("export", "--format", "json").Exits(0).Decode(&record)
	state := harness.State{ReviewID: status.ReviewID, Round: status.Round, Phase: status.Phase, Live: status.Live}
	if record.ReviewID != status.ReviewID { // Export skips an empty review, and prints an earlier one.
		return state, nil
	}
	for _, round := range record.Rounds {
		state.Comments = append(state.Comments, round.Comments...)
	}
	state.Comments = append(state.Comments, record.Unsent...)
	// Live mode can send a comment before an earlier one. The state has them in the order of their ids.
	slices.SortFunc(state.Comments, func(a, b harness.Comment) int { return cmp.Or(len(a.ID)-len(b.ID), cmp.Compare(a.ID, b.ID)) })
	return state, nil
}

// observeSettled is like observe, but first waits for live mode to send a round that it has delayed, as it does while a
// capture is missing.
func (s *session) observeSettled(after review) (state harness.State, err error) {
	s.until("live mode to send its round", func() bool {
		state, err = s.observe()
		changed := len(state.Comments) > len(s.model.comments) || state.Live != s.model.live || s.model.phase != "reviewing"
		return err != nil || !after.live || after.round <= s.model.round || state.Phase != "reviewing" || !changed
	})
	return state, err
}

// provokeRepeat makes a copy of the page repeat a click on Save. Kills could otherwise prevent that for the whole of a
// short run, and the check of the server's writes would prove nothing.
func (s *session) provokeRepeat() {
	s.complete(saveAndPin(s))
	s.until("a copy to repeat the click on Save", func() bool { return s.Site.Hits(afterSave) > s.saves })
	s.check()
}

func (s *session) nextText() string {
	s.written++
	return fmt.Sprintf("note %d.%d.", s.number, s.written)
}

// complete waits for an attempt to finish, with no kill.
func (s *session) complete(attempt attempt) {
	if attempt.command == nil { // A command is waited for anyway.
		harness.Eventually(s.soak.t, fmt.Sprintf("session %d to acknowledge the action", s.number), func() error {
			if attempt.acknowledged() {
				return nil
			}
			text, err := s.Tab.Text()
			return errors.Join(fmt.Errorf("its bar says %q", text), err)
		})
	}
	s.conclude(attempt, true)
}

// conclude checks the outcome of an attempt and updates the model. An acknowledged attempt must have taken effect. Any
// other must have taken effect completely or not at all.
func (s *session) conclude(attempt attempt, acknowledged bool) {
	if attempt.command != nil {
		acknowledged = attempt.judge(attempt.command.Result(), !acknowledged)
	}
	state, err := s.observeSettled(attempt.after)
	switch {
	case err != nil && attempt.after.phase == "approved" && s.waiting != nil:
		s.model = attempt.after // A session does not come back once its approval has been delivered.
	case err != nil:
		s.must(err)
	case acknowledged:
		s.must(attempt.after.checkState(state))
		s.model = attempt.after
	case attempt.after.checkState(state) == nil:
		s.soak.counts.count("actions cut off by a kill", "done")
		s.model = attempt.after
	default:
		s.soak.counts.count("actions cut off by a kill", "not done")
		s.must(s.model.checkState(state))
	}
	if attempt.text != "" && !acknowledged {
		s.finishWriting(attempt)
	}
	s.collectVerdict()
}

// finishWriting finishes and adds a comment whose text is still in its box, as a reviewer would. The text must not be
// added twice.
func (s *session) finishWriting(attempt attempt) {
	s.Tab.Find("button", s.model.listButton())
	box, err := s.Tab.Peek("textbox", attempt.box)
	if err != nil || (box.Value == "" && attempt.box == harness.GeneralBox) {
		return
	}
	rest, ok := strings.CutPrefix(attempt.text, box.Value)
	if !ok {
		s.must(fmt.Errorf("the box came back with %q after %q was typed", box.Value, attempt.text))
	}
	s.soak.counts.count("boxes that a kill left open", "finished")
	s.Tab.Do("DOM.focus", browsertest.Params{"backendNodeId": box.Node})
	s.Tab.Key("End")
	s.Tab.Write(attempt.box, rest)
	s.Tab.Key("Enter")
	s.Stored(attempt.text) // Stored and Phase read the state, which counts as seeing the round.
	s.Phase(attempt.after.phase)
	s.model = attempt.after.see()
}

// collectVerdict gives a waiting agent what the reviewer has sent, and follows an approval with a new review.
func (s *session) collectVerdict() {
	switch {
	case s.model.phase == "approved":
		if s.waiting == nil {
			s.waiting = s.Start("wait")
		}
		s.checkVerdict(s.waiting.Result().Verdict())
		s.waiting = nil
		s.Open(s.URL)
		s.begin(s.model.next())
	case s.model.phase == "submitted" && s.waiting != nil:
		s.checkVerdict(s.waiting.Result().Verdict())
		s.waiting = nil
		s.must(s.model.checkVerdict(s.Verdict())) // A second wait returns the same verdict, and ensures that it counts as delivered.
		s.model = s.model.deliver()
	}
}

func (s *session) checkVerdict(verdict harness.Verdict) {
	s.must(s.model.checkVerdict(verdict))
	for _, comment := range verdict.Comments {
		if comment.Target != nil && comment.Target.Screenshot != "" {
			harness.ReadPNG(s.soak.t, comment.Target.Screenshot)
		}
	}
	kind := "rounds"
	if verdict.Approved {
		kind = "approvals"
	}
	s.soak.counts.count("verdicts", kind)
}

// check compares the API, the app's server, the bar and the waiting agent with the model.
func (s *session) check() {
	state, err := s.observe()
	s.must(err)
	s.must(s.model.checkState(state))
	s.must(checkWrites(s.Site.Writes(), s.saves))
	if s.waiting != nil && s.waiting.Finished() {
		s.must(fmt.Errorf("with no verdict given, %v", s.waiting.Result()))
	}
	s.checkBar()
}

func (s *session) until(what string, holds func() bool) {
	harness.Until(s.soak.t, fmt.Sprintf("%s in session %d", what, s.number), holds)
}

func (s *session) must(err error) {
	if err != nil {
		s.soak.t.Fatalf("session %d: %v", s.number, err)
	}
}
