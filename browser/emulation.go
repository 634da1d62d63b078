package browser

// Emulates devices and colour schemes.

import (
	"cmp"
	"context"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

var laptop = Screen{Width: 1280, Height: 800}

const touchPoints = 5

// Device is an emulated touch screen, on which a page's viewport meta tag applies. Mouse input is not turned into touch
// input. The zero value means no emulation.
type Device struct {
	Width      int // in CSS pixels
	PixelRatio float64
}

// Emulation is how a context's tabs show their pages. With the zero value, the window and the system decide.
type Emulation struct {
	Device Device
	// Width is the viewport's width in CSS pixels when no device is set. With 0, the window decides the width.
	Width int
	// ColorScheme is "light", "dark" or "".
	ColorScheme string
	// Screen is the viewport size of a headless browser. The zero value means a laptop's size.
	Screen Screen
}

// width returns the emulated screen's width, or 0 if no screen is emulated.
func (e Emulation) width() int { return cmp.Or(e.Device.Width, e.Width) }

// Screen is a viewport's size in CSS pixels.
type Screen struct{ Width, Height int }

// Emulate applies the emulation to every open tab, and to tabs that are opened later.
func (c *Context) Emulate(emulation Emulation) {
	c.mu.Lock()
	defer c.mu.Unlock()
	last := c.emulation
	c.emulation = emulation
	for _, tab := range c.tabs {
		tab.session.Send(tab.viewportLocked())
	}
	c.fitWindowsLocked()
	for session := range c.emulated {
		if session.Send(emulation.media()); emulation.Device != last.Device {
			session.Send(emulation.touch())
		}
	}
}

// viewportLocked returns the request that sets the tab's viewport. The caller must hold the context's mutex.
func (t *Tab) viewportLocked() devtools.Request {
	emulation := t.context.emulation
	metrics := proto.EmulationSetDeviceMetricsOverride{ // A height of 0 means the window's height.
		Width: emulation.width(), DeviceScaleFactor: emulation.Device.PixelRatio, Mobile: emulation.Device != Device{},
	}
	switch {
	case t.context.chromium.options.Headless:
		screen := cmp.Or(emulation.Screen, laptop)
		metrics.Width, metrics.Height = cmp.Or(metrics.Width, screen.Width), screen.Height
	case metrics.Width == 0:
		return proto.EmulationClearDeviceMetricsOverride{}
	case t.scale > 0:
		metrics.Scale = new(t.scale)
	}
	return metrics
}

func (e Emulation) touch() devtools.Request {
	return proto.EmulationSetTouchEmulationEnabled{Enabled: e.Device != Device{}, MaxTouchPoints: new(touchPoints)}
}

func (e Emulation) media() devtools.Request {
	return proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: e.ColorScheme}}}
}

// emulateFeatures applies touch and colour scheme emulation to the DevTools session of a tab or an out-of-process
// frame. Such a frame does not inherit these settings from its tab.
func (t *Tab) emulateFeatures(session *devtools.Session) {
	c := t.context
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.emulation.Device != (Device{}) { // Turning touch off would also remove a windowless browser's mouse.
		session.Send(c.emulation.touch())
	}
	if c.emulation.ColorScheme != "" {
		session.Send(c.emulation.media())
	}
	c.emulated = setKey(c.emulated, session, true)
	context.AfterFunc(session.Context(), func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.emulated, session)
	})
}

// emulation returns the context's emulation, and whether the page is scaled down to fit its window.
func (t *Tab) emulation() (emulation Emulation, isScaled bool) {
	t.context.mu.Lock()
	defer t.context.mu.Unlock()
	return t.context.emulation, cmp.Or(t.scale, 1) < 1
}

// captureSession returns an extra DevTools session, for screenshots of an emulated screen as the window shows it. The tab's own
// session would enlarge the page to its full size and density for each screenshot, which makes the window flicker and clicks miss.
// The extra session lasts as long as the tab.
func (t *Tab) captureSession(ctx context.Context) (*devtools.Session, error) {
	t.captureMu.Lock()
	defer t.captureMu.Unlock()
	if t.capturing == nil {
		session, err := t.context.chromium.attachExtra(ctx, t.targetID)
		if err != nil {
			return nil, err
		}
		t.capturing = session
		context.AfterFunc(t.session.Context(), session.Close)
	}
	return t.capturing, nil
}
