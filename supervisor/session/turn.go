package session

// Telling the reviewer that it is their turn, when they are looking at something else.

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"gloss/bar"
	"gloss/browser"
	"gloss/supervisor/notify"
)

// focusLimit is the timeout for asking the pages whether they have the focus, since a page may be busy.
const focusLimit = time.Second

// others lists the supervisor's other sessions, or only those that are ready.
func (s *Session) others(onlyReady bool) []bar.OtherSession {
	list := []bar.OtherSession{}
	for _, other := range s.shared.All() {
		if review := other.review.Review(); other != s && (!onlyReady || review.AgentIsReady()) {
			label := other.window.Settings().Label
			list = append(list, bar.OtherSession{ID: other.id, Label: label, Phase: review.Phase, Round: review.Round, Ready: review.AgentIsReady()})
		}
	}
	slices.SortFunc(list, func(a, b bar.OtherSession) int {
		return cmp.Or(cmp.Compare(a.Label.Folder, b.Label.Folder), cmp.Compare(a.Label.Name, b.Label.Name), cmp.Compare(a.ID, b.ID))
	})
	return list
}

// showNotifySwitch refreshes the menu's notification switch, which any session can change.
func (s *Session) showNotifySwitch() {
	on := s.shared.Home.Notifies()
	s.window.ChangeSettings(func(settings *bar.Settings) { settings.Notify = on })
}

// notifyReady tells the session's desktop that the agent is ready, unless the reviewer is in its window.
func (s *Session) notifyReady() {
	window := s.window.Snapshot()
	if window.Launch.Headless || !s.shared.Home.Notifies() {
		return
	}
	ctx, cancel := context.WithTimeout(s.ctx, focusLimit)
	defer cancel()
	if s.window.IsInFront(ctx) {
		return
	}
	label := window.Settings.Label
	parts := slices.DeleteFunc([]string{label.Machine, label.Folder, label.Branch, label.Name}, func(part string) bool { return part == "" })
	title := strings.Join(parts, " · ") + " is ready for review"
	if err := notify.Show(s.ctx, browser.Environment(window.Launch.Desktop), title, s.review.Review().Summary); err != nil {
		s.log.Warn().Err(err).Msg("could not show a notification")
	}
}
