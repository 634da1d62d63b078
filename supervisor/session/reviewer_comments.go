package session

// Turning notes into comments, and comments into verdicts.

import (
	"context"
	"errors"
	"slices"

	"gloss/bar"
	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/supervisor/capture"
	"gloss/supervisor/health"
	"gloss/supervisor/review"
)

var errMovedOn = errors.New("the review changed before your click arrived: check it, then try again")

func (r *reviewer) save(request bar.SaveRequest) error {
	send := func(*sessions.Review) bool { return false }
	if review := r.session.review.Review(); review.Live && review.Phase == sessions.Reviewing {
		send = r.session.prepareLiveRound(r.tab, r.message.Page)
	}
	return r.saveNotes("save", []sessions.Note{request.Note}, func(review *sessions.Review) error {
		send(review)
		return nil
	})
}

func (r *reviewer) delete(request bar.CommentRequest) error {
	return r.session.publish("delete", r.session.review.Delete(request.Comment))
}

func (r *reviewer) undelete(request bar.CommentRequest) error {
	return r.session.publish("undelete", r.session.review.Undelete(request.Comment))
}

func (r *reviewer) resolve(request bar.ResolveRequest) error {
	err := r.session.change("resolve", func(review *sessions.Review) error { return review.Resolve(request.Comments, request.Resolved) })
	if !request.Resolved {
		r.session.revisits.TakeAfters()
	}
	return err
}

func (r *reviewer) dismiss(bar.Nothing) error {
	return r.session.publish("dismiss", r.session.review.Dismiss())
}

func (r *reviewer) undismiss(bar.Nothing) error {
	return r.session.publish("undismiss", r.session.review.Undismiss())
}

func (r *reviewer) submit(request bar.SubmitRequest) error {
	s := r.session
	r.awaitRemotePicks()
	problems := health.WithHealth(s.window.Problems(), r.message.Page, s.health(r.tab))
	oldErrors := s.window.ErrorKeys()
	defer r.history.ForgetCarried()
	return r.saveNotes("submit", request.Notes, func(review *sessions.Review) error {
		if review.Phase == sessions.Reviewing && review.Round != request.Round {
			return errMovedOn
		}
		if err := review.Submit(redact.URL(r.message.Page), problems, now()); err != nil {
			return err
		}
		review.RecordOldErrors(oldErrors)
		return nil
	})
}

func (r *reviewer) takeBack(bar.Nothing) error {
	defer r.session.revisits.TakeAfters() // Submitting the round may have interrupted the Afters.
	return r.session.change("take back", (*sessions.Review).TakeBack)
}

// approve acts only on the review that the reviewer saw, and discards no more than they agreed to.
func (r *reviewer) approve(request bar.ApproveRequest) error {
	s := r.session
	problems, notes := s.window.Problems(), s.window.CountNotes()
	err := s.change("approve", func(review *sessions.Review) error {
		switch {
		case review.Phase != sessions.Reviewing: // review.Approve returns the right error for this.
		case review.ID != request.ReviewID || review.Round != request.Round:
			return errMovedOn
		case review.Unsent()+len(review.Offered)+notes > request.Discard:
			return errors.New("there are unsent comments that approving would discard: press Approve again")
		}
		return review.Approve(redact.URL(r.message.Page), problems, now())
	})
	if err == nil {
		s.window.DiscardDrafts()
		s.save()
	}
	return err
}

// saveNotes adds notes as comments, or applies their edits, and calls the callback then in the same atomic change to the review.
func (r *reviewer) saveNotes(what string, notes []sessions.Note, then func(*sessions.Review) error) error {
	s := r.session
	before := s.review.Snapshot()
	comments := make([]sessions.Comment, len(notes))
	for i, note := range notes {
		if !before.Folder.HasPicture(note.WantedPicture) {
			note.WantedPicture = ""
		}
		comments[i] = review.NewComment(before.Review, note, r.message.Page, s.addressKey)
		comments[i].Images = slices.DeleteFunc(slices.Clone(note.Images), func(name string) bool { return !before.Folder.HasPicture(name) })
	}
	change := func(review *sessions.Review) (err error) {
		for i, comment := range comments {
			if before.Review.IsEdit(notes[i]) {
				err = review.Edit(comment)
			} else {
				err = review.Add(comment)
			}
			if err != nil {
				return err
			}
		}
		return then(review)
	}
	// A dry run, so that nothing is photographed for a change that will be refused.
	if err := change(before.Review.Clone()); err != nil {
		return err
	}

	if err := review.StoreDrawings(before.Folder, comments); err != nil {
		return err
	}

	ctx, cancel := context.WithTimeout(s.ctx, capture.Limit)
	defer cancel()
	var captures []sessions.Capture
	history := r.history // r.history is updated only once the comments are stored.
	for i, note := range notes {
		if comment := &comments[i]; !before.Review.HasOriginal(note) && comment.Body != "" && !before.Review.Has(comment.Key, comment.Body) {
			captures = append(captures, r.attachCaptures(ctx, before, note, comment)...)
			if comment.Pin == nil && comment.Parent() == "" {
				comment.Steps = history.ForGeneral()
				history.ClearPending()
			} else {
				comment.Steps = history.Pending()
				history.PassOn()
			}
		}
	}
	s.save() // So that a crash brings the window back on this comment's page.
	err := s.change(what, change)
	r.removeUnusedFiles(captures...)
	if err != nil {
		return err
	}
	r.history = history
	r.tab.ShowSteps(history.Pending())
	for _, note := range notes {
		r.releasePicks(note)
	}
	return nil
}
