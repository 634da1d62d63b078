package revisit

import (
	"cmp"
	"math"

	"gloss/browser"
	"gloss/sessions"
)

// Devices are the devices that the reviewer can choose. A copy emulates the same ones.
var Devices = map[sessions.Device]browser.Device{
	sessions.Phone:  {Width: 390, PixelRatio: 3},
	sessions.Tablet: {Width: 820, PixelRatio: 2},
}

// DeviceOfWidth is the device that is this wide, or "".
func DeviceOfWidth(width int) sessions.Device {
	for name, device := range Devices {
		if device.Width == width {
			return name
		}
	}
	return ""
}

// display is how a copy shows pages.
type display struct {
	emulation  browser.Emulation
	pixelRatio float64
	mouse      bool
}

// maxPixelRatio is the highest pixel ratio at which a copy is drawn. Pinch zoom can give a pin any ratio.
const maxPixelRatio = 4

// displayOf returns the display that reproduces a view. pixelRatio is 0 if it is not known.
func displayOf(view sessions.View, pixelRatio float64) display {
	d := display{pixelRatio: 1, mouse: view.Device == "", emulation: browser.Emulation{
		ColorScheme: string(cmp.Or(view.ColorScheme, sessions.Light)),
		Screen:      browser.Screen{Width: max(view.Width, 1), Height: max(view.Height, 1)},
	}}
	if device, ok := Devices[view.Device]; ok {
		d.emulation.Device = browser.Device{Width: d.emulation.Screen.Width, PixelRatio: device.PixelRatio}
	}
	if pixelRatio >= 0.25 && pixelRatio <= maxPixelRatio {
		d.pixelRatio = math.Round(pixelRatio*100) / 100 // A ratio that was computed from whole pixels is slightly off.
	}
	return d
}
