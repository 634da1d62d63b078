package browser

// Takes screenshots of a tab's viewport. The reviewer's tab and page copies share this code, so their pictures have the
// same scale.

import (
	"context"
	"fmt"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/picture"
)

// Capture takes a screenshot of the viewport, no larger than [picture.Bound]. A hidden tab may never produce one, so
// use a short deadline.
func (t *Tab) Capture(ctx context.Context) (picture.Shot, error) {
	var metrics proto.PageGetLayoutMetricsResult
	if err := t.session.Call(ctx, proto.PageGetLayoutMetrics{}, &metrics); err != nil {
		return picture.Shot{}, err
	}
	shown := metrics.CSSVisualViewport
	shot := picture.Shot{Pinch: picture.Pinch{X: shown.OffsetX, Y: shown.OffsetY, Zoom: shown.Scale}}
	// The visual viewport is in screen pixels, but shrinks with pinch zoom.
	width, height := metrics.VisualViewport.ClientWidth*shown.Scale, metrics.VisualViewport.ClientHeight*shown.Scale //nolint:staticcheck // Nothing else has the screen's pixels.
	var err error
	maxWidth, maxHeight := picture.Bound(width, height)
	isLarge := width > float64(maxWidth) || height > float64(maxHeight)
	emulation, isScaled := t.emulation()
	switch {
	case emulation.Device != Device{}:
		return t.captureScreen(ctx, shot, shown.ClientWidth, shown.ClientHeight)
	// A screencast shows the whole window, and not only the emulated screen.
	case isScaled, isLarge && emulation.Width > 0 && !t.context.chromium.options.Headless:
		size, err := t.Evaluate(ctx, "function(){return `${innerWidth} ${innerHeight}`}") // The metrics leave out the scrollbars.
		if err != nil {
			return shot, err
		}
		if _, err := fmt.Sscan(size, &width, &height); err != nil {
			return shot, fmt.Errorf("read the viewport's size: %w", err)
		}
		return t.captureScreen(ctx, shot, width/shown.Scale, height/shown.Scale)
	case isLarge:
		shot.PNG, err = t.scaledFrame(ctx, maxWidth, maxHeight)
	default:
		shot.PNG, err = screenshot(ctx, t.session)
	}
	return shot, err
}

// captureScreen sets shot's PNG to a screenshot of the emulated screen, as the window shows it. width and height are the screen's
// size in CSS pixels.
func (t *Tab) captureScreen(ctx context.Context, shot picture.Shot, width, height float64) (picture.Shot, error) {
	session, err := t.captureSession(ctx)
	if err != nil {
		return shot, err
	}
	if shot.PNG, err = screenshot(ctx, session); err != nil {
		return shot, err
	}
	return picture.OnScreen(shot, width, height)
}

func screenshot(ctx context.Context, session *devtools.Session) ([]byte, error) {
	// A clip would make the window flicker.
	var shot proto.PageCaptureScreenshotResult
	err := session.Call(ctx, proto.PageCaptureScreenshot{Format: "png", OptimizeForSpeed: true}, &shot)
	return shot.Data, err
}

// scaledFrame returns the first frame of a screencast, which the browser scales down before encoding. A screenshot can
// only be scaled with a clip, and a full-size one takes too long to encode while the reviewer picks an element.
func (t *Tab) scaledFrame(ctx context.Context, maxWidth, maxHeight int) ([]byte, error) {
	session, err := t.context.chromium.attachExtra(ctx, t.targetID)
	if err != nil {
		return nil, err
	}
	defer session.Close() // That ends the screencast.
	if err := awaitDrawn(ctx, session, proto.PageFrameID(t.targetID)); err != nil {
		return nil, err
	}
	frames := make(chan devtools.Event, 1)
	session.Listen(func(event devtools.Event) {
		if event.Method == (proto.PageScreencastFrame{}).ProtoEvent() && len(frames) == 0 {
			frames <- event
		}
	})
	if err := session.Call(ctx, proto.PageStartScreencast{Format: "png", MaxWidth: &maxWidth, MaxHeight: &maxHeight}, nil); err != nil {
		return nil, err
	}
	select {
	case event := <-frames:
		var frame proto.PageScreencastFrame
		event.Decode(&frame)
		return frame.Data, nil
	case <-t.session.Context().Done():
		return nil, devtools.ErrGone
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// awaitDrawn waits until the page's current state is on the screen. Unlike a screenshot, a screencast does not wait for that.
func awaitDrawn(ctx context.Context, session *devtools.Session, frame proto.PageFrameID) error {
	// A change passes through commit, raster and draw, and each of those stages holds at most one frame.
	const script = `(async () => { for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame) })()`
	var world proto.PageCreateIsolatedWorldResult // The page may have replaced requestAnimationFrame, as a copy's clock does.
	if err := session.Call(ctx, proto.PageCreateIsolatedWorld{FrameID: frame, WorldName: "gloss-screenshot"}, &world); err != nil {
		return err
	}
	return session.Call(ctx, proto.RuntimeEvaluate{Expression: script, ContextID: world.ExecutionContextID, AwaitPromise: true}, nil)
}
