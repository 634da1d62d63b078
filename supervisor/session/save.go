package session

// Saving what is not the review: the record that brings the session back, and half-typed text.

import (
	"os"
	"reflect"
	"slices"

	"gloss/sessions"
	"gloss/sessions/home"
)

// savedFiles is what is on disk, so that nothing is written twice.
type savedFiles struct {
	kept   home.SessionRecord
	drafts []home.TabDraft
	final  bool // the session has stopped: its files are no longer ours to write
}

// save writes whatever has changed. What fails is tried again the next time.
func (s *Session) save() {
	s.saveMu.Lock()
	defer s.saveMu.Unlock()
	if s.saved.final {
		return
	}
	s.mu.Lock()
	kept, drafts := s.kept, s.draftsLocked()
	s.mu.Unlock()
	if !reflect.DeepEqual(kept, s.saved.kept) {
		if err := s.Home.SaveRecord(kept); err != nil {
			s.log.Error().Err(err).Msg("could not save the session's record")
		} else {
			s.saved.kept = kept
		}
	}
	if !reflect.DeepEqual(drafts, s.saved.drafts) {
		if err := s.ledger.Snapshot().Folder.SaveDrafts(drafts); err != nil {
			s.log.Error().Err(err).Msg("could not save half-typed text")
		} else {
			s.saved.drafts = drafts
		}
	}
}

// announce writes the state file.
func (s *Session) announce() error {
	s.saveMu.Lock()
	defer s.saveMu.Unlock()
	if s.saved.final {
		return nil
	}
	s.mu.Lock()
	kept := s.kept
	s.mu.Unlock()
	return s.Home.WriteState(home.StateFile{
		PID: os.Getpid(), Port: kept.Port, Token: kept.Token, Identity: kept.Identity, URL: kept.URL, StartedAt: kept.StartedAt,
	})
}

// saveLast is the last time that the session writes its record or its drafts.
func (s *Session) saveLast() {
	s.save()
	s.saveMu.Lock()
	defer s.saveMu.Unlock()
	s.saved.final = true
}

// draftsLocked is every tab's draft, that of the tab used last first.
func (s *Session) draftsLocked() []home.TabDraft {
	if s.review().Phase == sessions.Approved {
		return nil
	}
	var drafts []home.TabDraft
	if s.window != nil {
		for _, t := range slices.Backward(s.window.tabs) {
			if len(t.draft.Notes)+len(t.draft.Aside) > 0 || t.draft.UI != nil {
				drafts = append(drafts, t.draft)
			}
		}
	}
	return append(drafts, s.orphans...)
}
