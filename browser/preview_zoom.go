package browser

// The reviewer's browser zoom is the host's, so it applies to a preview too, and DevTools cannot turn it off.
// The preview's viewport is scaled to match, which also lays the page out just as the reviewer saw it.

import (
	"context"
	"math"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

// viewport gives the page the size and density of the options, at the current zoom.
func (p *Preview) viewport() proto.EmulationSetDeviceMetricsOverride {
	return proto.EmulationSetDeviceMetricsOverride{
		Width: p.zoomed(p.options.Width), Height: p.zoomed(p.options.Height), Mobile: p.options.Touch,
		// A pin's scale is worked out from a width in whole CSS pixels, and so is slightly off.
		DeviceScaleFactor: math.Round(p.options.Scale/p.zoom*100) / 100,
	}
}

// zoomed is a length in the window's pixels. It rounds up, because innerWidth rounds down.
func (p *Preview) zoomed(cssPixels int) int { return int(math.Ceil(float64(cssPixels)*p.zoom - 0.01)) }

// followZoom fits the viewport to the loaded page's zoom, and reports whether that changed it.
func (p *Preview) followZoom(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second) // A page that is stuck is for the caller to report.
	defer cancel()
	var metrics struct{ CSSVisualViewport struct{ Zoom float64 } }
	err := p.tab.session.Call(ctx, proto.PageGetLayoutMetrics{}, &metrics)
	zoom := metrics.CSSVisualViewport.Zoom
	if err != nil || zoom == 0 || math.Abs(zoom-p.zoom) < 0.001 {
		return false
	}
	p.zoom = zoom
	p.tab.session.Send(p.viewport())
	return true
}
