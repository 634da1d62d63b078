package supervisor

// Keeps the list of sessions, and finds or starts one for `gloss open`.

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/internal/chans"
	"gloss/supervisor/session"
)

var errStopping = httpapi.Errorf(http.StatusServiceUnavailable, "the supervisor is stopping: try again in a moment")

// Open implements [httpapi.Supervisor]. It continues if the caller disconnects, so that no session is left half open.
func (s *supervisor) Open(name string) (httpapi.OpenResult, error) {
	request, err := s.Home.ReadRequest(name)
	if err != nil {
		return httpapi.OpenResult{}, httpapi.Errorf(http.StatusBadRequest, "there is no request %q: use `gloss open`", name)
	}
	return s.OpenRequest(request)
}

// OpenRequest implements [machines.Sessions].
func (s *supervisor) OpenRequest(request home.OpenRequest) (httpapi.OpenResult, error) {
	s.mu.Lock()
	if s.ctx.Err() != nil {
		s.mu.Unlock()
		return httpapi.OpenResult{}, errStopping
	}
	s.opens.Add(1)
	s.mu.Unlock()
	defer s.opens.Done()

	ctx, cancel := context.WithTimeout(s.ctx, session.OpenLimit)
	defer cancel()
	opened, err := s.open(ctx, request)
	if errors.Is(err, session.ErrEnded) {
		opened, err = s.open(ctx, request)
	}
	if err != nil && s.ctx.Err() != nil {
		err = errStopping
	}
	return opened, err
}

func (s *supervisor) open(ctx context.Context, request home.OpenRequest) (httpapi.OpenResult, error) {
	running, started, err := s.claim(ctx, request.ID())
	if err != nil {
		return httpapi.OpenResult{}, err
	}
	if running != nil {
		return running.Open(ctx, request)
	}

	defer started()
	// Start the browser first. If that fails, no session must be created, and the last review must stay unchanged.
	lease, err := s.pool.Acquire(ctx, request.Launch)
	if err != nil {
		return httpapi.OpenResult{}, err
	}
	defer lease.Release()
	s.writeHeartbeat()
	request.Raise = false // The session that was to be raised has ended.
	if running, err = session.Start(s.shared, request); err != nil {
		return httpapi.OpenResult{}, err
	}
	s.register(running)
	opened, err := running.Open(ctx, request)
	if err != nil {
		running.EndIfWindowless()
	}
	return opened, err
}

// claim returns the running session with this id. If there is none, it reserves the id for the caller until started is called.
func (s *supervisor) claim(ctx context.Context, id string) (running *session.Session, started func(), err error) {
	for {
		s.mu.Lock()
		var other <-chan struct{} = s.starting[id]
		switch running = s.sessions[id]; {
		case other != nil:
		case running != nil && !running.Stopping():
			s.mu.Unlock()
			return running, nil, nil
		case running != nil && !chans.IsClosed(running.Stopped()):
			other = running.Stopped()
		default:
			defer s.mu.Unlock()
			started, err = s.startLocked(id)
			return nil, started, err
		}
		s.mu.Unlock()
		select {
		case <-other:
		case <-ctx.Done():
			return nil, nil, errors.New("another open of this session is still under way: try again")
		}
	}
}

func (s *supervisor) startLocked(id string) (started func(), err error) {
	count := len(s.starting)
	for other, running := range s.sessions {
		if s.starting[other] == nil && !running.Stopping() {
			count++
		}
	}
	if count >= sessions.MaxSessions {
		return nil, httpapi.Errorf(http.StatusConflict, "%d sessions are open, which is the limit: see `gloss list`, and close some", count)
	}
	done := make(chan struct{})
	s.starting[id] = done
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.starting, id)
		close(done)
	}, nil
}

// register keeps a session in the supervisor's list until the session stops.
func (s *supervisor) register(running *session.Session) {
	s.mu.Lock()
	s.sessions[running.ID()] = running
	s.mu.Unlock()
	chans.Signal(s.sessionsChanged)
	s.shared.Tasks.Go(func() {
		<-running.Stopped()
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.sessions[running.ID()] == running {
			delete(s.sessions, running.ID())
		}
		chans.Signal(s.sessionsChanged)
	})
}

func (s *supervisor) all() (running []*session.Session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, one := range s.sessions {
		if !one.Stopping() {
			running = append(running, one)
		}
	}
	return running
}

// List implements [httpapi.Supervisor].
func (s *supervisor) List() []httpapi.SessionSummary {
	list := []httpapi.SessionSummary{}
	for _, running := range s.all() {
		list = append(list, running.Summary())
	}
	slices.SortFunc(list, func(a, b httpapi.SessionSummary) int {
		return cmp.Or(cmp.Compare(a.Machine, b.Machine), cmp.Compare(a.Cwd, b.Cwd), cmp.Compare(a.Name, b.Name))
	})
	return list
}
