package session

// Guiding the reviewer to a comment in their own tab.

import (
	"context"
	"errors"
	"time"

	"gloss/bar"
	"gloss/sessions"
	"gloss/supervisor/guide"
	"gloss/supervisor/revisit"
	"gloss/supervisor/steps"
)

const (
	// guideLimit ends a guide that the reviewer has forgotten about.
	guideLimit = 5 * time.Minute
	// guideVisitLimit bounds the wait for the comment's page.
	guideVisitLimit = 20 * time.Second
	// maxBufferedSteps is how many of the reviewer's steps are buffered while the guide searches the page.
	maxBufferedSteps = 64
)

// runningGuide is a tab's latest guide.
type runningGuide struct {
	comment string
	steps   chan sessions.Step
	cancel  context.CancelFunc
}

// showPlace runs the guide in the background, because the tab's queue must stay free for requests from the next page.
func (r *reviewer) showPlace(request bar.ShowPlaceRequest) error {
	s := r.session
	snapshot := s.review.Snapshot()
	comment, ok := snapshot.Review.Target(request.Comment)
	if !ok {
		return errors.New("that comment has been deleted")
	}
	wayBack := revisit.LoadWayBack(comment, snapshot.Folder)
	to := guide.Destination{
		Place:       bar.FindWayRequest{Page: wayBack.Page, Pin: comment.Pin.ForBar(), Pose: wayBack.Pose},
		AnswersForm: wayBack.AnswersForm, AddressIsLost: comment.AddressIsLost(),
	}
	for _, step := range wayBack.Steps {
		to.Place.Steps = append(to.Place.Steps, bar.GuideStep{StepRequest: step.StepRequest, Page: step.Page})
	}
	if request.Option != "" {
		option, ok := comment.Option(request.Option)
		if !ok || option.URL == "" {
			return errors.New("the agent has replaced that option")
		}
		to = atOption(to, option, r.message.Page)
	}

	if r.guide != nil {
		r.guide.cancel()
	}
	ctx, cancel := context.WithTimeout(s.ctx, guideLimit)
	running := &runningGuide{comment: request.Comment, steps: make(chan sessions.Step, maxBufferedSteps), cancel: cancel}
	r.guide = running
	r.tab.ShowGuide(&bar.Guide{Comment: request.Comment, Stage: bar.GuideLooking})
	tab, edits := r.guidedTab(ctx, running, comment.View, to.MustOpen), r.edits.Steps()
	s.shared.Tasks.Go(func() {
		defer cancel()
		guide.Run(ctx, tab, request, to, edits)
	})
	return nil
}

// atOption moves a comment's destination to the address of one of its options. current is the tab's page.
func atOption(to guide.Destination, option sessions.Option, current string) guide.Destination {
	address := option.Location()
	place := bar.FindWayRequest{Page: address, Pose: to.Place.Pose}
	// If the option's picture has a Reason, the element is probably not on that page, so only open the page.
	if to.Place.Pin != nil && (option.Reason == "" || option.Picture == "") {
		place.Pin = new(*to.Place.Pin)
		place.Pin.URL = address
		for _, step := range to.Place.Steps {
			if steps.SameRoute(step.Page, to.Place.Page) {
				step.Page = address
				place.Steps = append(place.Steps, step)
			}
		}
	}
	return guide.Destination{Place: place, MustOpen: address != current, AddressIsLost: option.Address == "" && sessions.IsMasked(address)}
}

// guidedTab returns the guide's access to the tab. With mustLoad, a visit loads the page again even if only the fragment
// has changed, because an option's picture also shows a fresh load.
func (r *reviewer) guidedTab(ctx context.Context, running *runningGuide, view *sessions.View, mustLoad bool) guide.Tab {
	return guide.Tab{
		Script: bar.NewReplay(ctx, r.tab),
		Steps:  running.steps,
		FitView: func() {
			if view != nil {
				r.tab.FitViewport(*view, reviewersPlace(ctx, r.tab).View.ColorScheme)
			}
		},
		Visit: func(address string) error {
			ctx, cancel := context.WithTimeout(ctx, guideVisitLimit)
			defer cancel()
			unlock, err := r.session.lockNavigation(ctx)
			if err != nil {
				return err
			}
			defer unlock()
			documents := r.tab.Documents()
			if err = r.tab.Visit(ctx, address); err == nil && mustLoad && r.tab.Documents() == documents {
				err = r.tab.Reload(ctx)
			}
			if !errors.Is(err, context.DeadlineExceeded) {
				return err
			}
			return nil // The page goes on loading, and the guide waits for it.
		},
		Show: func(shown *bar.Guide) {
			r.tab.Later(func() {
				if r.guide == running {
					r.tab.ShowGuide(shown)
				}
			})
		},
	}
}

func (r *reviewer) stopGuide(request bar.CommentRequest) error {
	if r.guide != nil && r.guide.comment == request.Comment {
		r.guide.cancel()
		r.guide = nil
		r.tab.ShowGuide(nil)
	}
	return nil
}

// tellGuide passes on a step that the reviewer has taken.
func (r *reviewer) tellGuide(step bar.StepRequest) {
	r.edits.Record(step)
	if r.guide != nil {
		select {
		case r.guide.steps <- step.Step:
		default: // The guide has ended, or is far behind.
		}
	}
}
