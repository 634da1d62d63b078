package window

// The device and the colour scheme in which the reviewer sees the app.

import (
	"cmp"
	"fmt"
	"slices"

	"gloss/bar"
	"gloss/browser"
	"gloss/sessions"
	"gloss/supervisor/revisit"
)

// SetViewport makes this tab and all others a device, or none, now and in later windows.
func (t *Tab) SetViewport(preset bar.ViewportPreset) error {
	if !slices.Contains([]bar.ViewportPreset{bar.Full, bar.Tablet, bar.Phone}, preset) {
		return fmt.Errorf("there is no viewport %q", preset)
	}
	t.emulate(func(settings *bar.Settings) { settings.Viewport = preset })
	return nil
}

// SetColorScheme is likewise for prefers-color-scheme. "" is the system's.
func (t *Tab) SetColorScheme(scheme sessions.ColorScheme) error {
	if !slices.Contains([]sessions.ColorScheme{"", sessions.Light, sessions.Dark}, scheme) {
		return fmt.Errorf("there is no colour scheme %q", scheme)
	}
	t.emulate(func(settings *bar.Settings) { settings.ColorScheme = scheme })
	return nil
}

// FitViewport chooses the device of a view, and its colour scheme unless that is the one shown.
func (t *Tab) FitViewport(view sessions.View, shown sessions.ColorScheme) {
	t.emulate(func(settings *bar.Settings) {
		// An older comment has only its width to tell of a device.
		settings.Viewport = cmp.Or(bar.ViewportPreset(cmp.Or(view.Device, revisit.DeviceOfWidth(view.Width))), bar.Full)
		if view.ColorScheme != shown {
			settings.ColorScheme = view.ColorScheme
		}
	})
}

// Device is the one that the tab emulates, or "".
func (t *Tab) Device() sessions.Device { return deviceOf(t.window.Settings()) }

func (t *Tab) emulate(change func(*bar.Settings)) {
	t.window.ChangeSettings(func(settings *bar.Settings) {
		change(settings)
		t.instance.context.Emulate(emulationOf(*settings))
	})
}

func deviceOf(settings bar.Settings) sessions.Device {
	if settings.Viewport == bar.Full {
		return ""
	}
	return sessions.Device(settings.Viewport)
}

func emulationOf(settings bar.Settings) browser.Emulation {
	return browser.Emulation{Device: revisit.Devices[deviceOf(settings)], ColorScheme: string(settings.ColorScheme)}
}
