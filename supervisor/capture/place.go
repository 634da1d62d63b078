package capture

// Records where a comment is written, so that Gloss can go back there.

import (
	"context"
	"time"

	"gloss/bar"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/steps"
)

const (
	// placeLimit is how long the bar waits for the page's state to be read. The state changes once the comment's box
	// opens.
	placeLimit = 400 * time.Millisecond

	maxPoseBytes   = 64 << 10
	maxStylesBytes = 512 << 10
)

// place is a [steps.WayBack] whose [bar.Place] may be read once described is closed.
type place struct {
	described <-chan struct{}
	steps.WayBack
}

// describePlace asks the page for its state in the background.
func (c *Capturer) describePlace(ctx context.Context, wayBack steps.WayBack) *place {
	p := &place{WayBack: wayBack}
	p.described = c.start(func() {
		ctx, cancel := context.WithTimeout(ctx, inspectLimit)
		defer cancel()
		described, err := bar.NewReplay(ctx, c.page).DescribePlace(bar.Nothing{})
		if err != nil {
			c.log.Warn().Err(err).Msg("could not note the page's state")
		}
		if len(described.Pose) > maxPoseBytes {
			described.Pose = nil
		}
		if len(described.Styles) > maxStylesBytes {
			described.Styles = nil
		}
		described.SetEmulated(wayBack.View.Device, wayBack.View.CustomWidth)
		p.Place = described
	})
	return p
}

// collectPlace writes the way back into folder, without the page's state if ctx ends before the page has answered.
func (c *Capturer) collectPlace(ctx context.Context, folder home.Folder, p *place, into *sessions.Capture) {
	wayBack := steps.WayBack{Page: p.Page, AnswersForm: p.AnswersForm, Steps: p.Steps, Arrived: p.Arrived, At: p.At, Trail: p.Trail}
	if waitFor(ctx, p.described) && p.View.Width > 0 {
		wayBack.Place, into.View = p.Place, new(p.View)
	}
	name, err := folder.SavePlace(wayBack.Masked())
	if err != nil {
		c.log.Error().Err(err).Msg("could not save the way back to a comment")
	} else {
		into.Place = name
	}
}
