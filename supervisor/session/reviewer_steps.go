package session

// What the reviewer does in the page.

import (
	"slices"
	"time"

	"gloss/bar"
	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/supervisor/steps"
)

func (r *reviewer) step(request bar.StepRequest) error {
	for _, field := range request.SecretFields {
		redact.RememberField(field.Name, field.Value)
	}
	request.SecretFields = nil
	r.history.Record(request)
	r.tellGuide(request)
	r.tab.ShowSteps(r.history.Pending())
	return nil
}

func (r *reviewer) Navigated(address string, newDocument, byReviewer bool, at time.Time) {
	if address != "" {
		r.history.Navigated(address, newDocument, byReviewer, at)
		r.tab.ShowSteps(r.history.Pending())
		r.session.revisits.RecheckBrokenPages()
		r.session.recoverAddress(address)
	}
}

// recoverAddress restores the credentials in the address of a page's comments, if a restart lost them.
func (s *Session) recoverAddress(address string) {
	current := s.review.Review()
	if !slices.ContainsFunc(current.Comments, sessions.Comment.AddressIsLost) && !slices.ContainsFunc(current.Offered, sessions.Comment.AddressIsLost) {
		return
	}
	page := current.Clone().RecoverAddress(address, s.addressKey)
	if page == "" {
		return
	}
	redact.RememberMasked(address, page)
	_ = s.change("recover an address", func(review *sessions.Review) error { // It is tried again at the next visit.
		review.RecoverAddress(address, s.addressKey)
		return nil
	})
	s.revisits.TakeAfters()
}

func (r *reviewer) removeSteps(request bar.CommentRequest) error {
	if request.Comment == "" {
		r.history.ClearPending()
		r.tab.ShowSteps(nil)
		return nil
	}
	r.history.ForgetCarried()
	return r.session.change("remove steps", func(review *sessions.Review) error { return review.RemoveSteps(request.Comment) })
}

func (r *reviewer) wayBack() steps.WayBack {
	wayBack := r.history.WayBack(time.Now())
	wayBack.Trail = r.session.revisits.Remember(r.tab.ID(), r.history.Taken())
	wayBack.AnswersForm = r.tab.AnswersForm()
	wayBack.SetEmulated(r.tab.Emulated())
	return wayBack
}
