package session

// What the reviewer does in the page, and taking their tab back to where a comment was written.

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gloss/bar"
	"gloss/sessions"
	"gloss/supervisor/look"
	"gloss/supervisor/steps"
)

// showLimit bounds the way back to a comment in the reviewer's tab.
const showLimit = 20 * time.Second

func (r *reviewer) step(request bar.StepRequest) error {
	r.history.Record(request)
	r.tab.ShowSteps(r.history.Pending())
	return nil
}

func (r *reviewer) Navigated(address string, newDocument, byReviewer bool, at time.Time) {
	if address != "" {
		r.history.Navigated(address, newDocument, byReviewer, at)
		r.tab.ShowSteps(r.history.Pending())
	}
}

func (r *reviewer) Wrote(what string, at time.Time) { r.history.Wrote(what, at) }

func (r *reviewer) removeSteps(request bar.CommentRequest) error {
	if request.Comment == "" {
		r.clearSteps()
		return nil
	}
	return r.session.change("remove steps", func(review *sessions.Review) error { return review.RemoveSteps(request.Comment) })
}

func (r *reviewer) clearSteps() {
	r.history.ClearPending()
	r.tab.ShowSteps(nil)
}

func (r *reviewer) wayBack() steps.WayBack {
	wayBack := r.history.WayBack()
	wayBack.AnswersForm, wayBack.View.Device = r.tab.AnswersForm(), r.tab.Device()
	return wayBack
}

// showPlace goes on in the background, since the tab's next page will need this queue.
func (r *reviewer) showPlace(request bar.CommentRequest) error {
	s := r.session
	snapshot := s.review.Snapshot()
	comment, ok := snapshot.Review.Target(request.Comment)
	if !ok {
		return errors.New("that comment has been deleted")
	}
	r.stopShowing()
	ctx, cancel := context.WithTimeout(s.ctx, showLimit)
	r.stopShowing = cancel
	s.shared.Tasks.Go(func() {
		defer cancel()
		if comment.View != nil {
			r.tab.FitViewport(*comment.View, reviewersView(ctx, r.tab).ColorScheme)
		}
		load := func(page string) error {
			unlock, err := s.lockNavigation(ctx)
			if err != nil {
				return err
			}
			defer unlock()
			return r.tab.Visit(ctx, page)
		}
		taken, reason, err := look.Show(ctx, r.tab, load, comment, look.LoadWayBack(comment, snapshot.Folder))
		r.tab.Later(func() { r.history.Retook(taken) })
		if err != nil {
			reason = err.Error()
		}
		if reason != "" && !errors.Is(err, context.Canceled) {
			r.tab.ShowNotice(bar.Sentence(fmt.Errorf("the comment's place could not be shown: %s", reason)))
		}
	})
	return nil
}
