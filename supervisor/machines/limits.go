package machines

// Limits on what one machine may request from the desktop. docs/remote.md lists them.

import (
	"fmt"
	"net/http"
	"sync"

	"github.com/go-chi/chi/v5"
	"golang.org/x/time/rate"

	"gloss/httpapi"
)

const (
	maxSessions = 20
	// maxDirectories is how many of a machine's sessions can have reviews stored on the desktop.
	maxDirectories = 1000
	maxCalls       = 100
	maxLooks       = 4
	maxUploads     = 2
	maxBranch      = 200
	// maxStoredGiB limits the total size of a machine's reviews and logins. At this size, the machine may not add more.
	maxStoredGiB = 2
)

type limits struct {
	// pace delays calls that exceed its rate. The changes and moves limiters reject such calls instead.
	pace, changes, moves  *rate.Limiter
	calls, looks, uploads chan struct{}

	mu      sync.Mutex
	opening map[string]int // how many opens of each session are under way
}

func newLimits() *limits {
	return &limits{
		pace: rate.NewLimiter(300, 1000), changes: rate.NewLimiter(20, 500), moves: rate.NewLimiter(0.5, 40),
		calls: make(chan struct{}, maxCalls), looks: make(chan struct{}, maxLooks), uploads: make(chan struct{}, maxUploads),
		opening: map[string]int{},
	}
}

func tooMany(format string, args ...any) error {
	return httpapi.Errorf(http.StatusTooManyRequests, "the desktop refuses: "+format, args...)
}

// paced delays a request until the rate limiter allows it.
func (l *limits) paced(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if l.pace.Wait(r.Context()) == nil { // Otherwise the caller has gone.
			next.ServeHTTP(w, r)
		}
	})
}

// atOnce limits concurrent requests to the capacity of slots, and rejects the rest.
func atOnce(slots chan struct{}, what string) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			select {
			case slots <- struct{}{}:
				defer func() { <-slots }()
				next.ServeHTTP(w, r)
			default:
				httpapi.Refuse(w, tooMany("%d %s from this machine are under way, which is the limit: let some finish", cap(slots), what))
			}
		})
	}
}

// atRate rejects requests that exceed the limiter's rate.
func atRate(limiter *rate.Limiter, what string) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if limiter.Allow() {
				next.ServeHTTP(w, r)
			} else {
				httpapi.Refuse(w, tooMany("this machine is over the limit for how fast it may %s: wait a few seconds, and try again", what))
			}
		})
	}
}

// ifUpload applies further limits to a request whose size is unknown, or is too large for text alone.
func ifUpload(further ...func(http.Handler) http.Handler) func(http.Handler) http.Handler {
	const largestText = 128 << 10
	return func(next http.Handler) http.Handler {
		limited := chi.Chain(further...).Handler(next)
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.ContentLength < 0 || r.ContentLength > largestText {
				limited.ServeHTTP(w, r)
			} else {
				next.ServeHTTP(w, r)
			}
		})
	}
}

// refuseEscapes rejects an escaped path such as /api/lo%6fk, which would bypass the limits of the endpoint that it decodes to.
func refuseEscapes(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawPath == "" {
			next.ServeHTTP(w, r)
		} else {
			httpapi.Refuse(w, httpapi.Errorf(http.StatusNotFound, "there is no endpoint %s %s", r.Method, r.URL.RawPath))
		}
	})
}

// withinDiskLimit guards the calls that add reviews, pictures or logins. The reviewer's own comments are never rejected.
func (rs endpoints) withinDiskLimit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if rs.home.StoredBytes(rs.machine.Machine) < maxStoredGiB<<30 {
			next.ServeHTTP(w, r)
		} else {
			httpapi.Refuse(w, tooMany("it keeps %d GiB of this machine's reviews and logins, which is the limit: "+
				"run `gloss forget --all`, which deletes the logins and the reviews that have ended", maxStoredGiB))
		}
	})
}

// admit counts a session's open against the machine's limits, until done is called.
func (l *limits) admit(id string, running, reviewed func() []string) (done func(), err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	exceeds := func(ids []string, limit int) bool {
		all := map[string]bool{id: true}
		for _, other := range ids {
			all[other] = true
		}
		for other := range l.opening {
			all[other] = true
		}
		return len(all) > limit
	}
	switch {
	case exceeds(running(), maxSessions):
		return nil, tooMany("this machine has %d sessions open, which is the limit: see `gloss list`, and close some", maxSessions)
	case exceeds(reviewed(), maxDirectories):
		return nil, tooMany("it keeps reviews of %d sessions of this machine, which is the limit: run `gloss forget --all`", maxDirectories)
	}
	l.opening[id]++
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.opening[id]--; l.opening[id] == 0 {
			delete(l.opening, id)
		}
	}, nil
}

func shorten(text string, characters int) string { return fmt.Sprintf("%.*s", characters, text) }
