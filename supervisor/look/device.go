package look

import (
	"gloss/browser"
	"gloss/sessions"
)

// Devices are those that the reviewer can choose. A preview emulates the same.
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

// optionsFor shows pages as they were in a view.
func optionsFor(view sessions.View) browser.PreviewOptions {
	device, touch := Devices[view.Device]
	return browser.PreviewOptions{
		Width: max(view.Width, 1), Height: max(view.Height, 1), Dark: view.ColorScheme == sessions.Dark, Scale: device.PixelRatio, Touch: touch,
	}
}
