package session

// A session's background work: saving, and polling for changes that raise no event.

import (
	"fmt"
	"time"

	"gloss/bar"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/internal/chans"
	"gloss/supervisor/review"
)

const (
	checkEvery = time.Second
	// savePause is the minimum time between two saves, because keystrokes and page errors come in bursts.
	savePause = 200 * time.Millisecond
)

func (s *Session) saveAndCheck() {
	ticker := time.NewTicker(checkEvery)
	defer ticker.Stop()
	for !s.Stopping() {
		select {
		case <-s.ctx.Done():
		case <-ticker.C:
			s.check()
		case <-s.dirty:
			s.save()
			s.window.Push()
			chans.Sleep(s.ctx, savePause)
		}
	}
}

// save writes the session's record and the tabs' drafts.
func (s *Session) save() {
	recordErr, draftsErr := s.files.Save(s.window.Snapshot(), s.review.Snapshot().Folder)
	s.logError(recordErr, "could not save the session's record")
	s.logError(draftsErr, "could not save half-typed text")
	warning := ""
	if draftsErr != nil {
		warning = bar.Sentence(fmt.Errorf("what you are typing could not be saved to disk (%w): make room in GLOSS_HOME", review.DiskCause(draftsErr)))
	}
	s.window.SetDraftError(warning)
}

func (s *Session) check() {
	if s.shared.HomeDeleted() {
		return
	}
	if s.workspace.Deleted() {
		s.end("its directory was deleted")
		return
	}
	if _, err := s.shared.Home.ReadState(s.id); err != nil {
		s.log.Warn().AnErr("rewriting", s.files.WriteStateFile()).Msg("the state file was deleted or damaged")
	}
	if s.files.HasUnsaved() {
		s.save()
	}
	s.sendQueued()
	s.showListening()
	s.updateLabel()
	s.showNotifySwitch()
	if !s.who.IsRemote() { // The toolbar appears in screenshots, which would reveal these sessions to the other machine.
		s.window.SetReadyElsewhere(s.others(true))
	}
	switch since := s.window.Snapshot().WindowlessSince; {
	case since == 0:
		s.saveLogins(s.logins.SaveChanges)
	case time.Since(time.UnixMilli(since)) > home.GracePeriod:
		s.end("it had no window for an hour")
	}
}

// saveLogins calls save, one of the keeper's methods. It also refreshes the menu's switch, which any session can
// change.
func (s *Session) saveLogins(save func(hosts []string) error) {
	on := s.logins.On()
	s.window.ChangeSettings(func(settings *bar.Settings) { settings.KeepLogin = on })
	s.logError(save(s.files.Hosts()), "could not save the logins")
}

// offerOrphans turns the drafts of closed tabs into comments that the review offers to restore. If that fails,
// they stay saved as drafts.
func (s *Session) offerOrphans() {
	orphans := s.window.Orphans()
	var offered []sessions.Comment
	for _, draft := range orphans {
		offered = append(offered, review.FromDraft(s.review.Review(), *draft, s.addressKey)...)
		_ = review.StoreDrawings(s.review.Snapshot().Folder, offered) // The text and the strokes are offered even if this fails.
	}
	offer := func(r *sessions.Review) error {
		r.Offer(offered...)
		return nil
	}
	if len(offered) == 0 || s.change("offer half-typed text", offer) == nil {
		s.window.DropOrphans(orphans)
	}
}
