package session

// Handlers for the requests from the bar's menu.

import (
	"context"
	"errors"
	"slices"
	"time"

	"gloss/bar"
	"gloss/supervisor/review"
)

const raiseLimit = 2 * time.Second

func (r *reviewer) setViewport(request bar.ViewportRequest) error {
	return r.tab.SetViewport(request.Preset, request.Width)
}

func (r *reviewer) setColorScheme(request bar.ColorSchemeRequest) error {
	return r.tab.SetColorScheme(request.Scheme)
}

func (r *reviewer) setNotify(request bar.SwitchRequest) error {
	if err := r.session.shared.Home.SwitchNotifications(request.On); err != nil {
		return review.SaveError(err)
	}
	r.session.showNotifySwitch()
	return nil
}

func (r *reviewer) setKeepLogin(request bar.SwitchRequest) error {
	s := r.session
	if err := s.switchLogins(request.On); err != nil {
		return err
	}
	if request.On {
		s.logins.KeepAll()
	}
	s.saveLogins(s.logins.MarkUsed)
	return nil
}

func (r *reviewer) listSessions(bar.Nothing) (bar.SessionsResult, error) {
	return bar.SessionsResult{Sessions: r.session.others(false)}, nil
}

func (r *reviewer) raise(request bar.RaiseRequest) error {
	all := r.session.shared.All()
	i := slices.IndexFunc(all, func(other *Session) bool { return other.id == request.Session })
	if i < 0 {
		return errors.New("that session has ended")
	}
	tab := all[i].window.PeekCurrentTab()
	if tab == nil {
		return errors.New("that session has no window: run `gloss open` in its directory")
	}
	ctx, cancel := context.WithTimeout(r.session.ctx, raiseLimit)
	defer cancel()
	return tab.Raise(ctx)
}
