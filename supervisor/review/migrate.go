package review

// Earlier releases stored some credentials unmasked: in a page's address, the values in a way back, and a pin's anchor.

import (
	"errors"
	"reflect"

	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/steps"
)

// MigrateStored migrates each review of an earlier release once, and masks the values that are certainly credentials.
// No session may be running.
func MigrateStored(h home.Home) error {
	return h.MigrateReviews(func(stored *home.Stored, key sessions.AddressKey) (err error) {
		review, m := stored.Review, masks{redact.CertainURL, redact.Certain, key}
		review.Comments, review.Offered = each(review.Comments, m.oldComment), each(review.Offered, m.oldComment)
		review.Verdicts = each(review.Verdicts, func(sent sessions.Sent) sessions.Sent {
			sent.Page = m.url(sent.Page)
			return sent
		})
		stored.Drafts = each(stored.Drafts, m.draft)
		for _, name := range stored.Folder.Places() {
			wayBack, failed := home.LoadPlace[steps.WayBack](stored.Folder, name)
			if masked := wayBack.MaskedWith(m.url, m.oldStep); failed == nil && !reflect.DeepEqual(masked, wayBack) {
				err = errors.Join(err, stored.Folder.ReplacePlace(name, masked))
			}
		}
		return err
	})
}

func (m masks) oldComment(c sessions.Comment) sessions.Comment {
	c = m.comment(c)
	c.Steps = each(c.Steps, m.oldStep)
	if c.Pin != nil {
		m.oldTarget(c.Pin, &c.Progress)
	}
	for i := range c.Also {
		m.oldTarget(&c.Also[i].Pin, &c.Also[i].Progress)
	}
	return c
}

func (m masks) oldStep(step sessions.Step) sessions.Step {
	step.Selector, step.Text, step.Value, step.URL = m.text(step.Selector), m.text(step.Text), m.text(step.Value), m.url(step.URL)
	return step
}

func (m masks) oldTarget(pin *sessions.Pin, progress *sessions.Progress) {
	pin.HTML, pin.Name = m.text(pin.HTML), m.text(pin.Name)
	if after := progress.After; after != nil {
		after.Appearance = redact.JSON(after.Appearance)
	}
}
