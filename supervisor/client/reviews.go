package client

import (
	"errors"
	"fmt"

	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/link"
)

// Export returns the record of the latest review that is not empty, with warnings for the user. It needs no supervisor.
func (s Session) Export() (record sessions.Record, warnings []string, err error) {
	s = s.nearest(Session.exists, Session.hasNonEmptyReview, Session.hasReview)
	folder, ok := s.Home.LatestReview(s.Who.ID())
	if s.reviewedOnDesktop() || !ok && !s.Who.IsRemote() && IsAttached(s.Home) {
		return s.exportFromDesktop()
	}
	if !ok {
		return record, nil, fmt.Errorf("there is no review %s: start one with `gloss open <url>`, or give --dir the folder's old path if it was renamed", s.describe())
	}
	review, err := folder.Read()
	if err != nil {
		return record, nil, err
	}
	latest := review.Record(string(folder))
	if !latest.IsEmpty() {
		return latest, nil, nil
	}
	switch earlier, ok := s.latestNonEmptyRecord(); {
	case !ok:
		return latest, nil, nil
	case earlier.Approved && s.exists(): // It could be mistaken for an approval of the open review.
		return latest, []string{"the open review is empty so far; after `gloss close`, export prints the approved one before it"}, nil
	default:
		earlier.Offered = latest.Offered // Its undelivered comments have been passed to the latest review.
		return earlier, []string{"the latest review is empty, so this is an earlier one"}, nil
	}
}

// latestNonEmptyRecord skips reviews that cannot be read.
func (s Session) latestNonEmptyRecord() (sessions.Record, bool) {
	for folder := range s.Home.Reviews(s.Who.ID()) {
		if review, err := folder.Read(); err == nil {
			if record := review.Record(string(folder)); !record.IsEmpty() {
				return record, true
			}
		}
	}
	return sessions.Record{}, false
}

func (s Session) hasNonEmptyReview() bool {
	_, ok := s.latestNonEmptyRecord()
	return ok
}

// Forget deletes the repository's logins and the session's ended reviews, and counts the reviews.
func (s Session) Forget() (reviews int, err error) {
	who := s.nearest(Session.hasReview).Who
	reviews, err = s.Home.Forget(who)
	there, failure := forgetOnDesktop(s.Home, []string{who.ID()}, link.ForgetEndpoint, link.RefOf(who))
	return reviews + there, errors.Join(err, failure)
}

// latestReview returns a nil review if there is none that can be read.
func (s Session) latestReview() (*sessions.Review, home.Folder) {
	if s.reviewedOnDesktop() {
		return s.reviewFromDesktop(), ""
	}
	folder, ok := s.Home.LatestReview(s.Who.ID())
	if !ok {
		return nil, ""
	}
	review, _ := folder.Read() // On error, review is nil.
	return review, folder
}
