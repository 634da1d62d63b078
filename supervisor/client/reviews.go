package client

import (
	"fmt"

	"gloss/sessions"
	"gloss/sessions/home"
)

// Record is the current review, or else the latest. It needs no supervisor.
func (s Session) Record() (sessions.Record, error) {
	if s = s.nearest(Session.exists); !s.exists() {
		s = s.nearest(Session.hasReview)
	}
	folder, ok := s.Home.LatestReview(s.Who.ID())
	if !ok {
		return sessions.Record{}, fmt.Errorf("there is no review %s: start one with `gloss open <url>`", s.describe())
	}
	review, err := folder.Read()
	if err != nil {
		return sessions.Record{}, err
	}
	return review.Record(string(folder)), nil
}

// Forget deletes the repository's logins and the session's ended reviews, which it counts.
func (s Session) Forget() (reviews int, err error) {
	return s.Home.Forget(s.nearest(Session.hasReview).Who)
}

// latestReview is nil if there is none that can be read.
func (s Session) latestReview() (*sessions.Review, home.Folder) {
	folder, ok := s.Home.LatestReview(s.Who.ID())
	if !ok {
		return nil, ""
	}
	review, _ := folder.Read() // It is nil with an error.
	return review, folder
}
