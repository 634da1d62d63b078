package session

// What the bar's menu asks for.

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"gloss/bar"
)

const raiseLimit = 2 * time.Second

func (r *reviewer) setViewport(request bar.ViewportRequest) error {
	return r.tab.SetViewport(request.Preset)
}

func (r *reviewer) setKeepLogin(request bar.KeepLoginRequest) error {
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
	list := []bar.OtherSession{}
	for _, other := range r.session.shared.All() {
		if review := other.review.Review(); other != r.session {
			label := other.window.Settings().Label
			list = append(list, bar.OtherSession{ID: other.id, Label: label, Phase: review.Phase, Round: review.Round, Ready: review.AgentIsReady()})
		}
	}
	slices.SortFunc(list, func(a, b bar.OtherSession) int {
		return cmp.Or(cmp.Compare(a.Label.Folder, b.Label.Folder), cmp.Compare(a.Label.Name, b.Label.Name), cmp.Compare(a.ID, b.ID))
	})
	return bar.SessionsResult{Sessions: list}, nil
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
