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
	// ColorScheme is "light", "dark" or "".
	ColorScheme string
	// Screen is the viewport size of a headless browser. The zero value means a laptop's size.
	Screen Screen
}

// Screen is a viewport's size in CSS pixels.
type Screen struct{ Width, Height int }

// Emulate applies to every tab, and to those opened later.
func (c *Context) Emulate(emulation Emulation) {
	c.mu.Lock()
	defer c.mu.Unlock()
	last := c.emulation
	c.emulation = emulation
	for _, tab := range c.tabs {
		tab.session.Send(c.viewportLocked())
	}
	for session := range c.emulated {
		if session.Send(emulation.media()); emulation.Device != last.Device {
			session.Send(emulation.touch())
		}
	}
}

func (c *Context) viewportLocked() devtools.Request {
	device, screen := c.emulation.Device, cmp.Or(c.emulation.Screen, laptop)
	switch headless := c.chromium.options.Headless; {
	case headless && device == Device{}:
		return proto.EmulationSetDeviceMetricsOverride{Width: screen.Width, Height: screen.Height}
	case headless:
		return device.metrics(screen.Height)
	case device == Device{}:
		return proto.EmulationClearDeviceMetricsOverride{}
	}
	return device.metrics(0)
}

// metrics returns the request that emulates the device. With a height of 0, the window's height is used.
func (d Device) metrics(height int) devtools.Request {
	return proto.EmulationSetDeviceMetricsOverride{Width: d.Width, Height: height, DeviceScaleFactor: d.PixelRatio, Mobile: true}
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

func (t *Tab) isDevice() bool {
	t.context.mu.Lock()
	defer t.context.mu.Unlock()
	return t.context.emulation.Device != Device{}
}

// captureSession returns a second DevTools session, which takes screenshots of an emulated device at the display's
// pixel density. The tab's own session would scale the page up to the device's density for each screenshot, which makes
// the window flicker and clicks miss. The session lasts as long as the tab.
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
