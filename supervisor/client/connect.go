package client

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"gloss/httpapi"
	"gloss/sessions/home"
	"gloss/supervisor/launch"
	"gloss/supervisor/sandbox"
)

// isTransient reports whether an error may only mean that the supervisor is starting or stopping.
func (s Session) isTransient(err error) bool {
	return errors.Is(err, httpapi.ErrUnreachable) ||
		errors.Is(err, ErrNoSession) && s.Home.HasRecord(s.Who.ID()) ||
		slices.Contains([]int{http.StatusServiceUnavailable, http.StatusUnauthorized}, httpapi.Status(err))
}

// apiClient returns a client only while the supervisor that wrote the state file holds its lock, because another
// program may be using a dead supervisor's port.
func apiClient(h home.Home, id string) (httpapi.Client, bool) {
	state, err := h.ReadState(id)
	if err != nil {
		return httpapi.Client{}, false
	}
	supervisor, ok := h.Supervisor()
	return httpapi.Client{Port: state.Port, Token: state.Token}, ok && supervisor.PID == state.PID
}

func (s Session) connect() (httpapi.Client, error) {
	if runsOnDesktop(s.Home, s.Who.ID()) {
		return s.connectToDesktop()
	}
	if client, ok := apiClient(s.Home, s.Who.ID()); ok {
		return client, nil
	}
	if s.Home.HasRecord(s.Who.ID()) {
		return httpapi.Client{}, fmt.Errorf("%w %s: it was interrupted, and `gloss open <url>` brings it back", ErrNoSession, s.describe())
	}
	return httpapi.Client{}, fmt.Errorf("%w %s: start one with `gloss open <url>`", ErrNoSession, s.describe())
}

// connectChecked is like connect, but also checks that no sandbox blocks the connection.
func (s Session) connectChecked() (httpapi.Client, error) {
	client, err := s.connect()
	if err != nil {
		return client, err
	}
	return client, sandbox.CheckReachable(s.Home)
}

// connectOrRestart is like connectChecked, but restarts a supervisor that crashed. A supervisor that was stopped on
// purpose leaves no state file, and is not restarted.
func (s Session) connectOrRestart(ctx context.Context) (httpapi.Client, error) {
	client, err := s.connectChecked()
	if !errors.Is(err, ErrNoSession) || !s.Home.HasRecord(s.Who.ID()) || !slices.Contains(s.Home.StateIDs(), s.Who.ID()) {
		return client, err
	}
	if _, err := launch.Ensure(ctx, s.Home); err != nil {
		return client, err
	}
	return s.connect()
}

func withNextStep(err error) error {
	if errors.Is(err, httpapi.ErrUnreachable) {
		return fmt.Errorf("%w: try again, or run `gloss service restart`", err)
	}
	return err
}
