package review

// Earlier releases stored some credentials in clear: a page's address, the values in a way back, and a pin's anchor.

import (
	"errors"
	"reflect"

	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/steps"
)

// MaskStoredReviews masks those once, in every stored review. No session may be running.
func MaskStoredReviews(h home.Home) error {
	return h.MigrateReviews("masked-secrets", func(stored *home.Stored) (err error) {
		review := stored.Review
		review.Comments, review.Offered = each(review.Comments, maskedOldComment), each(review.Offered, maskedOldComment)
		review.Verdicts = each(review.Verdicts, func(sent sessions.Sent) sessions.Sent {
			sent.Page = redact.URL(sent.Page)
			return sent
		})
		stored.Drafts = MaskedDrafts(stored.Drafts)
		for _, name := range stored.Folder.Places() {
			wayBack, failed := home.LoadPlace[steps.WayBack](stored.Folder, name)
			if masked := wayBack.Masked(); failed == nil && !reflect.DeepEqual(masked, wayBack) {
				err = errors.Join(err, stored.Folder.ReplacePlace(name, masked))
			}
		}
		return err
	})
}

func maskedOldComment(c sessions.Comment) sessions.Comment {
	c = maskedComment(c)
	c.Steps = each(c.Steps, steps.Masked)
	if c.Pin != nil {
		maskOldTarget(c.Pin, &c.Progress)
	}
	for i := range c.Also {
		maskOldTarget(&c.Also[i].Pin, &c.Also[i].Progress)
	}
	return c
}

func maskOldTarget(pin *sessions.Pin, progress *sessions.Progress) {
	pin.HTML, pin.Name = redact.Secrets(pin.HTML), redact.Secrets(pin.Name)
	if after := progress.After; after != nil {
		after.Appearance = redact.JSON(after.Appearance)
	}
}
