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

// SetViewport sets the emulated device for all tabs, including those of later windows. With [bar.Full], width may set a
// custom width.
func (t *Tab) SetViewport(preset bar.ViewportPreset, width int) error {
	if !slices.Contains([]bar.ViewportPreset{bar.Full, bar.Tablet, bar.Phone}, preset) {
		return fmt.Errorf("there is no viewport %q", preset)
	}
	if width != 0 && (preset != bar.Full || width < sessions.MinWidth || width > sessions.MaxWidth) {
		return fmt.Errorf("give a width from %d to %d pixels, or choose a device", sessions.MinWidth, sessions.MaxWidth)
	}
	t.emulate(func(settings *bar.Settings) { settings.Viewport, settings.Width = preset, width })
	return nil
}

// SetColorScheme sets prefers-color-scheme for all tabs. "" uses the system's.
func (t *Tab) SetColorScheme(scheme sessions.ColorScheme) error {
	if !slices.Contains([]sessions.ColorScheme{"", sessions.Light, sessions.Dark}, scheme) {
		return fmt.Errorf("there is no colour scheme %q", scheme)
	}
	t.emulate(func(settings *bar.Settings) { settings.ColorScheme = scheme })
	return nil
}

// FitViewport switches to the device or the width of view, and to its colour scheme if that differs from shown.
func (t *Tab) FitViewport(view sessions.View, shown sessions.ColorScheme) {
	t.emulate(func(settings *bar.Settings) {
		// An older comment records no device, so infer it from the width.
		settings.Viewport = cmp.Or(bar.ViewportPreset(cmp.Or(view.Device, revisit.DeviceOfWidth(view.Width))), bar.Full)
		if settings.Width = 0; view.CustomWidth {
			settings.Viewport, settings.Width = bar.Full, view.Width
		}
		if view.ColorScheme != shown {
			settings.ColorScheme = view.ColorScheme
		}
	})
}

// Emulated returns the device that the tab emulates, or "", and whether the reviewer chose a custom width.
func (t *Tab) Emulated() (device sessions.Device, customWidth bool) {
	settings := t.window.Settings()
	return deviceOf(settings), settings.Width != 0
}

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
	return browser.Emulation{Device: revisit.Devices[deviceOf(settings)], Width: settings.Width, ColorScheme: string(settings.ColorScheme)}
}
