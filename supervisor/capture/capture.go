// Package capture collects what the agent gets with the reviewer's text: pictures of an element, and what the browser
// knows about it when it is picked. A failed capture never fails a comment.
package capture

import (
	"context"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"gloss/bar"
	"gloss/browser/inspect"
	"gloss/browser/panics"
	"gloss/browser/picture"
	"gloss/sessions/home"
)

// Limit is the longest that a comment or a pick waits for its captures.
const Limit = 1700 * time.Millisecond

// Page is what is captured. See [browser.Tab].
type Page interface {
	bar.ScriptCaller
	URL() string
	Capture(ctx context.Context) (picture.Shot, error)
	Inspect(ctx context.Context, frame, key string, progress func(inspect.Details)) (inspect.Details, error)
}

// Capturer captures one tab. It has no lock: only that tab's queue may call it.
type Capturer struct {
	// Remote means that inspection needs another machine. A comment is then added without waiting, and completed later.
	Remote bool

	page     Page
	log      zerolog.Logger
	tasks    *sync.WaitGroup
	finished func(key string)

	picks    []*pick      // oldest first
	preHover picture.Shot // taken when Select was turned on, or after the last scroll
}

// New creates a tab's capturer. Its background goroutines are added to tasks. One of them calls finished with the key
// of each pick whose capture has ended.
func New(page Page, log zerolog.Logger, tasks *sync.WaitGroup, finished func(key string)) *Capturer {
	return &Capturer{page: page, log: log, tasks: tasks, finished: finished}
}

// NewDocument drops the state of the previous document. Picks survive a reload, as their notes do.
func (c *Capturer) NewDocument() { c.preHover = picture.Shot{} }

// Viewport takes a screenshot. The result has no PNG if the page could not be photographed in time.
func (c *Capturer) Viewport(ctx context.Context) picture.Shot {
	ctx, cancel := context.WithTimeout(ctx, Limit)
	defer cancel()
	shot, err := c.page.Capture(ctx)
	if err != nil {
		c.log.Warn().Err(err).Msg("could not take a picture")
	}
	return shot
}

// start runs a job in the background. The channel is closed when the job ends, even by a panic.
func (c *Capturer) start(job func()) <-chan struct{} {
	done := make(chan struct{})
	c.tasks.Go(panics.Logged(func() {
		defer close(done)
		job()
	}))
	return done
}

func (c *Capturer) store(folder home.Folder, kind string, png []byte) string {
	return Store(folder, kind, c.log)(png)
}

// Store returns a function that writes a picture into folder and returns its name, or "" if the picture is empty or
// could not be written.
func Store(folder home.Folder, kind string, log zerolog.Logger) func(png []byte) string {
	return func(png []byte) string {
		if len(png) == 0 {
			return ""
		}
		name := home.NewFileName(kind, ".png")
		if err := folder.WriteFile(name, png); err != nil {
			log.Error().Err(err).Msg("could not save a picture")
			return ""
		}
		return name
	}
}
