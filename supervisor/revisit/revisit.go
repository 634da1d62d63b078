// Package revisit returns to the place where a comment was written, in a copy of the page: once for the comment's baseline, again
// for each of the agent's looks, and again for its After. It photographs the element there and reports what has changed.
package revisit

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"gloss/bar"
	"gloss/browser"
	"gloss/browser/devtools"
	"gloss/browser/pagecopy"
	"gloss/browser/picture"
	"gloss/browser/problems"
	"gloss/browser/recording"
	"gloss/sessions"
	"gloss/supervisor/internal/chans"
	"gloss/supervisor/review"
)

// Copy is a hidden copy of a page. See [pagecopy.Copy].
type Copy interface {
	bar.ScriptCaller
	Load(ctx context.Context) error
	Wait(ctx context.Context, duration time.Duration) (active bool)
	HoldSockets(ctx context.Context)
	Hover(ctx context.Context, x, y float64) error
	JumpTo(ctx context.Context, x, y float64) error
	Click(ctx context.Context, x, y float64, button string, clicks int) error
	Type(ctx context.Context, text string) error
	Press(ctx context.Context, key string) error
	URL() string
	Health(ctx context.Context) browser.Health
	Problems() []problems.Problem
	Recorded() bool
	Overdue() bool
	TakeUnanswered() string
	Capture(ctx context.Context) (picture.Shot, error)
	CaptureFull(ctx context.Context, area picture.Box) (picture.Shot, error)
	MaxFullHeight() int
	Close()
}

// Tab is one of the reviewer's tabs. Its cookies are the current login.
type Tab interface {
	ID() string
	OpenCopy(ctx context.Context, options pagecopy.Options) (Copy, error)
}

// Config connects a [Revisitor] to its session.
type Config struct {
	Review   *review.Store
	Recorder *recording.Recorder
	// Change changes the review, and updates the bars.
	Change func(what string, change func(*sessions.Review) error) error
	// Tab returns the most recently used tab, if the session has a window.
	Tab func() (Tab, bool)
	// OldErrors are the keys of errors that do not make a page count as broken.
	OldErrors func() []string
	Log       zerolog.Logger
}

// Revisitor revisits the comments of one session. Its methods are safe for concurrent use.
type Revisitor struct {
	Config
	aftersDue    chan struct{} // signalled when pins may be waiting for their Afters
	baselinesDue chan struct{} // signalled when baselines that were paused, or had no window, may be due

	mu            sync.Mutex
	trails        []*trail             // oldest first
	baselines     map[string]*baseline // by [keyOf]; nil if the attempt failed
	urgent        int                  // how many looks and passes for Afters are running
	stopBaselines func()
	looked        looked
	breaks        map[string]bool        // see [Revisitor.NoteBreak]
	brokenAt      map[string]string      // by target: how its page was broken at the last try for its After
	asked         map[string]askedChange // by signature
	left          []string               // the targets that the last look had no time for
}

// New makes a revisitor, which takes no baseline or After until [Revisitor.Run].
func New(config Config) *Revisitor {
	return &Revisitor{
		Config: config, aftersDue: make(chan struct{}, 1), baselinesDue: make(chan struct{}, 1),
		baselines: map[string]*baseline{}, stopBaselines: func() {}, breaks: map[string]bool{}, brokenAt: map[string]string{}, asked: map[string]askedChange{},
	}
}

// Run takes baselines and Afters as they come due, until ctx ends.
func (r *Revisitor) Run(ctx context.Context) {
	var loops sync.WaitGroup
	loops.Go(func() { r.keepTakingBaselines(ctx) })
	loops.Go(func() { r.keepTakingAfters(ctx) })
	loops.Wait()
}

// TakeAfters starts on the Afters that are due, and does not wait for them.
func (r *Revisitor) TakeAfters() { chans.Signal(r.aftersDue) }

// TakeBaselines starts on the baselines that are due, and does not wait for them.
func (r *Revisitor) TakeBaselines() { chans.Signal(r.baselinesDue) }

// pauseBaselines stops taking baselines until resume is called, to free the CPU for work that somebody is waiting for.
func (r *Revisitor) pauseBaselines() (resume func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.urgent++
	r.stopBaselines()
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.urgent--
		r.TakeBaselines()
	}
}

// retryAfterCrash runs visit a second time if its copy disappeared. If the browser has crashed, the pool starts another.
func retryAfterCrash(ctx context.Context, visit func() error) error {
	if err := visit(); !errors.Is(err, devtools.ErrGone) || ctx.Err() != nil {
		return err
	}
	return visit()
}

// Gone is the reason for an element that the agent's change has removed.
const Gone = "the element is no longer there"

// OutOfTime is the reason for a comment that a look did not reach within its time limit.
const OutOfTime = "there was no time left to get there"

// addressLost is the reason given when [sessions.Comment.AddressIsLost] is true.
const addressLost = "its page's address had a credential, which Gloss does not store: if the comment is from this session, open that same address in the review window again"

// explain says why a visit failed, in words for the agent or the reviewer. The error itself goes to the log.
func (r *Revisitor) explain(err error) string {
	if errors.Is(err, context.DeadlineExceeded) {
		return OutOfTime
	}
	r.Log.Warn().Err(err).Msg("a copy of the page failed")
	return "Gloss could not get there: " + devtools.Reword(err).Error()
}
