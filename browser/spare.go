package browser

// The next session's context is made ahead of time, and has a renderer waiting for it.

import (
	"context"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/locate"
)

const (
	// spareDelay postpones the next spare, so that it does not slow down the page that was just opened.
	spareDelay = time.Second
	// hiddenTargetsSince is a Chromium version known to support hidden targets. A version without them would open a
	// window instead.
	hiddenTargetsSince = 140
)

// spare is a context that no page has used. It has no window and no tab.
type spare struct {
	mu        sync.Mutex
	id        proto.BrowserBrowserContextID // "" while there is none
	preparing bool
}

// takeContext returns the spare context if it is ready, and otherwise creates a context.
func (c *Chromium) takeContext(ctx context.Context) (proto.BrowserBrowserContextID, error) {
	s := &c.spare
	s.mu.Lock()
	id := s.id
	s.id = ""
	if !s.preparing && locate.Major(c.product) >= hiddenTargetsSince {
		s.preparing = true
		go c.replaceSpare() // The goroutine ends when the browser exits.
	}
	s.mu.Unlock()
	if id != "" {
		return id, nil
	}
	return c.createContext(ctx)
}

func (c *Chromium) createContext(ctx context.Context) (proto.BrowserBrowserContextID, error) {
	var created proto.TargetCreateBrowserContextResult
	err := c.call(ctx, proto.TargetCreateBrowserContext{}, &created)
	return created.BrowserContextID, err
}

func (c *Chromium) replaceSpare() {
	select {
	case <-c.Disconnected():
		return
	case <-time.After(spareDelay):
	}
	id, err := c.createContext(context.Background())
	if err == nil { // Otherwise the next session makes its own.
		c.startRenderer(id)
	}
	c.spare.mu.Lock()
	defer c.spare.mu.Unlock()
	c.spare.id, c.spare.preparing = id, false
}

// startRenderer opens and closes a hidden page. Chromium then keeps one idle renderer for the context that last needed
// a renderer.
func (c *Chromium) startRenderer(id proto.BrowserBrowserContextID) {
	var hidden proto.TargetCreateTargetResult
	create := devtools.Raw{Method: "Target.createTarget", Params: map[string]any{
		"url": "about:blank", "browserContextId": id, "hidden": true, "background": true,
	}}
	if c.root.Call(context.Background(), create, &hidden) == nil {
		_ = c.root.Call(context.Background(), proto.TargetCloseTarget(hidden), nil) // If this fails, the page closes with its context.
	}
}
