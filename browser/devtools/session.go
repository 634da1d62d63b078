package devtools

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/panics"
)

// callTimeout bounds a call whose context has no deadline.
const callTimeout = 15 * time.Second

// Request is a DevTools command: one of rod's proto types, or a [Raw].
type Request = proto.Request

// Raw is a command given by name, for those that rod's types lack.
type Raw struct {
	Method string
	Params map[string]any
}

// ProtoReq implements [Request].
func (r Raw) ProtoReq() string { return r.Method }

// MarshalJSON writes the parameters alone.
func (r Raw) MarshalJSON() ([]byte, error) {
	if r.Params == nil {
		return []byte("{}"), nil
	}
	return json.Marshal(r.Params)
}

// Session is the connection to one target: the browser, a tab, or a frame
// in a process of its own.
type Session struct {
	conn   *Conn
	id     string
	ctx    context.Context
	cancel context.CancelFunc

	filter      atomic.Pointer[Filter]
	domainLocks sync.Map // maps each locked domain to a channel that is closed when the lock is released

	mu        sync.Mutex
	listeners []*func(Event) // replaced, never changed in place
}

// Child is the session of a target that attached below s. It ends when s does.
func (s *Session) Child(id proto.TargetSessionID) *Session {
	return s.conn.newSession(s.ctx, string(id))
}

// Close fails the session's pending calls, which Chromium would never answer.
func (s *Session) Close() { s.cancel() }

// Context is cancelled when the session ends.
func (s *Session) Context() context.Context { return s.ctx }

// Call sends a request and decodes the response into result, which may be nil. When it returns, listeners have received
// every event that came before the response.
func (s *Session) Call(ctx context.Context, request Request, result any) error {
	var cancel context.CancelFunc
	if _, bounded := ctx.Deadline(); bounded {
		ctx, cancel = context.WithCancel(ctx)
	} else {
		ctx, cancel = context.WithTimeout(ctx, callTimeout)
	}
	defer cancel()
	defer context.AfterFunc(s.ctx, cancel)()

	answer, err := s.conn.client.Call(ctx, s.id, request.ProtoReq(), request)
	if err != nil {
		// The browser can reject a call to a closed tab before we have handled the event that ends its session.
		if s.ctx.Err() != nil || errors.Is(err, cdp.ErrSessionNotFound) {
			err = ErrGone
		}
		return &callError{request.ProtoReq(), err}
	}
	// The dispatcher may still be delivering the event that came just before the response, so wait for it.
	select {
	case s.conn.idle <- struct{}{}:
	case <-s.conn.done:
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(answer, result)
}

// LockDomain waits for exclusive use of a DevTools domain. Enabling or disabling a domain affects every user of the
// session, so callers that enable one temporarily must take turns.
func (s *Session) LockDomain(ctx context.Context, domain string) (release func(), err error) {
	mine := make(chan struct{})
	for {
		theirs, taken := s.domainLocks.LoadOrStore(domain, mine)
		if !taken {
			return func() {
				s.domainLocks.Delete(domain)
				close(mine)
			}, nil
		}
		select {
		case <-theirs.(chan struct{}):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// IsDomainLocked reports whether a caller of [Session.LockDomain] holds the domain's lock.
func (s *Session) IsDomainLocked(domain string) bool {
	_, taken := s.domainLocks.Load(domain)
	return taken
}

// Send queues requests in order and does not wait for their answers, so a listener may call it.
func (s *Session) Send(requests ...Request) {
	cancelled, cancel := context.WithCancel(context.Background())
	cancel()
	for _, request := range requests {
		_, _ = s.conn.client.Call(cancelled, s.id, request.ProtoReq(), request) // Sends the request, and always returns "cancelled".
	}
}

// Listen calls listener with each event until stop is called. All of the browser's events and responses wait for the
// listener, so it must not block or use Call.
func (s *Session) Listen(listener func(Event)) (stop func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.listeners = append(slices.Clip(s.listeners), &listener)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.listeners = slices.DeleteFunc(slices.Clone(s.listeners), func(l *func(Event)) bool { return l == &listener })
	}
}

func (s *Session) deliver(event Event) {
	s.mu.Lock()
	listeners := s.listeners
	s.mu.Unlock()
	for _, listener := range listeners {
		_ = panics.Catch(func() { (*listener)(event) }) // A panic must not stop the other listeners or later events.
	}
}
