package session

// What the bar's menu asks for.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"gloss/bar"
)

// viewportWidths are in CSS pixels; 0 is the window's own.
var viewportWidths = map[string]int{"full": 0, "tablet": 820, "phone": 390}

func (w *window) setViewport(preset string) error {
	width, ok := viewportWidths[preset]
	if !ok {
		return fmt.Errorf("there is no viewport %q", preset)
	}
	w.context.SetViewportWidth(width)
	s := w.session
	s.mu.Lock()
	defer s.mu.Unlock()
	s.kept.Viewport = preset
	s.showLocked()
	s.soon()
	return nil
}

func (w *window) setKeepLogin(on bool) error {
	if err := w.session.switchLogins(on); err != nil {
		return err
	}
	w.session.useLogins(w, on)
	return nil
}

func (s *Session) others() any {
	list := []bar.OtherSession{}
	for _, other := range s.All() {
		if other == s {
			continue
		}
		review := other.review()
		other.mu.Lock()
		label := other.labelLocked()
		other.mu.Unlock()
		list = append(list, bar.OtherSession{ID: other.id, Label: label, Phase: review.Phase, Round: review.Round, Ready: review.AgentIsReady()})
	}
	slices.SortFunc(list, func(a, b bar.OtherSession) int {
		return cmp.Or(cmp.Compare(a.Label.Folder, b.Label.Folder), cmp.Compare(a.Label.Name, b.Label.Name), cmp.Compare(a.ID, b.ID))
	})
	return map[string]any{"sessions": list}
}

// raise brings another session's window to the front.
func (s *Session) raise(id string) error {
	all := s.All()
	i := slices.IndexFunc(all, func(other *Session) bool { return other.id == id })
	if i < 0 {
		return errors.New("that session has ended")
	}
	other := all[i]
	var t *tab
	other.mu.Lock()
	if other.window != nil {
		t = other.window.currentLocked()
	}
	other.mu.Unlock()
	if t == nil {
		return errors.New("that session has no window: run `gloss open` in its directory")
	}
	ctx, cancel := context.WithTimeout(s.life, 2*time.Second)
	defer cancel()
	return t.Raise(ctx)
}
