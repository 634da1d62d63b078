package client

import (
	"cmp"
	"context"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/launch"
	"gloss/supervisor/sandbox"
)

// Status is a running session.
type Status struct {
	Running   bool           `json:"running"`
	URL       string         `json:"url"` // of its API
	Page      string         `json:"page"`
	PID       int            `json:"pid"`
	StatePath string         `json:"statePath"`
	Phase     sessions.Phase `json:"phase"`
	Round     int            `json:"round"`
	ReviewID  string         `json:"reviewId"`
	Live      bool           `json:"live"`
	home.Identity
}

// Status describes the session. It starts nothing, and reads no comment.
func (s Session) Status(ctx context.Context) (Status, error) {
	s = s.nearest(Session.exists)
	client, err := s.connect()
	if err != nil {
		return Status{}, err
	}
	health, err := client.Health(ctx)
	if err != nil {
		return Status{}, cmp.Or(sandbox.CheckReachable(s.Home), s.explainUnreachable(err))
	}
	return Status{
		Running: true, URL: httpapi.BaseURL(client.Port), Page: health.URL, PID: health.PID, StatePath: s.Home.StatePath(s.Who.ID()),
		Phase: health.Phase, Round: health.Round, ReviewID: health.ReviewID, Live: health.Live, Identity: s.Who,
	}, nil
}

// List returns every running session. It starts nothing.
func List(ctx context.Context, h home.Home) ([]httpapi.SessionSummary, error) {
	here, err := listHere(ctx, h)
	if err != nil {
		return nil, err
	}
	there, err := ListOnDesktop(ctx, h)
	return append(here, there...), err
}

func listHere(ctx context.Context, h home.Home) ([]httpapi.SessionSummary, error) {
	supervisor, ok := h.Supervisor()
	if !ok {
		return []httpapi.SessionSummary{}, nil
	}
	if err := sandbox.CheckReachable(h); err != nil {
		return nil, err
	}
	list, err := launch.Client(supervisor).List(ctx)
	return list, withNextStep(err)
}
