package look

// One preview, from its load until it is closed.

import (
	"context"
	"errors"
	"slices"
	"time"

	"gloss/bar"
	"gloss/browser"
	"gloss/browser/picture"
	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/supervisor/steps"
)

const (
	loadLimit = 15 * time.Second
	// quietLimit is how long a page's data is waited for. It is photographed as it is after that.
	quietLimit = 8 * time.Second
	// maxHovers is how deep menus that open on hover are followed.
	maxHovers = 5
	// maxShots is when an element that keeps changing is photographed as it is.
	maxShots = 5
)

// visit is a preview that has been loaded. From then on it cannot write.
type visit struct {
	ctx     context.Context
	looker  *Looker
	preview Preview
	script  bar.Replay
	guard   Guard
	options browser.PreviewOptions

	route   steps.Route // how far it has come
	skipped string      // why a step of that route was left out
	spent   bool        // it is in a state that no route describes
	tooSlow bool        // the page never arrived

	stirred  bool             // the page's scripts may have been set off since it last settled
	lastShot *picture.Capture // the latest of [visit.photograph]
}

// load gives a visit even if the page did not load, so that [visit.describe] can say why.
func (l *Looker) load(ctx context.Context, page string, options browser.PreviewOptions) (*visit, error) {
	preview, err := l.Open(ctx, options)
	if err != nil {
		return nil, err
	}
	v := &visit{ctx: ctx, looker: l, preview: preview, script: bar.NewReplay(ctx, preview), options: options, route: steps.Route{Page: page}}
	loading, cancel := context.WithTimeout(ctx, loadLimit)
	defer cancel()
	err = preview.Load(loading, page)
	_, failed := errors.AsType[*browser.LoadError](err)
	if v.tooSlow = errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil; failed || v.tooSlow {
		v.spent = true
		return v, nil
	}
	if err == nil {
		v.settle()
		v.guard, err = preview.Guard(ctx)
	}
	switch {
	case err == nil:
	case preview.Health(ctx).LoadError != "": // It crashed after it had been parsed.
		v.guard, v.spent = nil, true
	default:
		preview.Close()
		return nil, err
	}
	return v, nil
}

func (v *visit) loaded() bool { return v.guard != nil }

// settle waits for the page's data, and for it to be drawn.
func (v *visit) settle() {
	ctx, cancel := context.WithTimeout(v.ctx, quietLimit)
	defer cancel()
	v.stirred = false
	v.preview.AwaitQuiet(ctx)
	_ = bar.NewReplay(ctx, v.preview).Settle(bar.Nothing{}) // A page that is moving on is found out by the next call.
}

// settleHover waits for what a move of the pointer has changed.
func (v *visit) settleHover() {
	if v.stirred {
		v.settle()
	} else {
		_ = v.script.SettleStyles(bar.Nothing{}) // As in settle.
	}
}

// follow takes those of the route's steps that have not been taken. A step whose control is not there is left out,
// since the agent may have made it needless.
func (v *visit) follow(route steps.Route) error {
	for _, step := range route.Steps[len(v.route.Steps):] {
		refusedBefore := v.guard.Refused()
		found, err := v.take(step)
		if err != nil {
			v.spent = true
			return err
		}
		if !found && v.skipped == "" {
			v.skipped = notFound(step)
		}
		if step.Wrote = v.guard.Refused(); step.Wrote != refusedBefore {
			v.skipped, v.spent = step.Obstacle(), true
			return nil
		}
	}
	v.route = route
	return nil
}

func (v *visit) take(step steps.Taken) (found bool, err error) {
	var aim bar.Aim
	found, err = v.find(func() (bool, *bar.Point, error) {
		aim, err = v.script.AimAt(step.StepRequest)
		v.stirred = true
		return aim.Found, aim.Hover, err
	})
	if !found {
		return false, err
	}
	switch step.Step.Action {
	case sessions.Click:
		err = v.preview.Click(v.ctx, aim.Point.X, aim.Point.Y, aim.Button, aim.Clicks)
	case sessions.Type:
		err = v.preview.Type(v.ctx, step.Step.Value)
	case sessions.Key:
		err = v.preview.Press(v.ctx, step.Step.Value)
	case sessions.Choose, sessions.Navigate: // Aiming has made the choice, and a route has no navigations.
	}
	v.settle()
	return true, err
}

// find asks the script for something until it is found, and moves the pointer wherever the script says.
func (v *visit) find(ask func() (found bool, hover *bar.Point, err error)) (bool, error) {
	return poll(v.ctx, patience, func() (bool, error) {
		found, hover, err := ask()
		for hovers := 0; err == nil && hover != nil && hovers < maxHovers; hovers++ {
			if err = v.preview.Hover(v.ctx, hover.X, hover.Y); err == nil {
				v.settleHover()
				found, hover, err = ask()
			}
		}
		return found && err == nil, err
	})
}

// locate waits for an element to be in plain sight, and for what scrolling to it has made the page fetch.
func (v *visit) locate(ask func() (bar.Location, error)) (location bar.Location, err error) {
	find := func() (bool, error) {
		return v.find(func() (bool, *bar.Point, error) {
			location, err = ask()
			v.stirred = v.stirred || !location.Unheard
			return location.Found && !location.Covered, location.Hover, err
		})
	}
	if found, err := find(); !found || !v.stirred {
		return location, err
	}
	v.settle()
	_, err = find()
	return location, err
}

// photograph captures the viewport until the box looks the same twice running. The last element's picture can be the first of those.
func (v *visit) photograph(box sessions.Box) (capture picture.Capture, element []byte, steady bool, err error) {
	if v.lastShot != nil {
		element = v.lastShot.Crop(picture.Box(box))
	}
	for range maxShots {
		if capture, err = v.capture(v.preview.Capture); err != nil {
			return capture, nil, false, err
		}
		last := element
		v.lastShot = &capture
		if element = capture.Crop(picture.Box(box)); picture.Same(last, element) {
			return capture, element, true, nil
		}
	}
	return capture, element, false, nil
}

func (v *visit) capture(shoot func(context.Context) (picture.Shot, error)) (picture.Capture, error) {
	shot, err := shoot(v.ctx)
	if err != nil {
		return picture.Capture{}, err
	}
	return picture.Decode(shot, v.options.Width)
}

// describe is the page as it is now, without a picture. It works after the visit's time has run out.
func (v *visit) describe(view sessions.View) View {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(v.ctx), time.Second)
	defer cancel()
	health, address := v.preview.Health(ctx), v.preview.URL()
	if !v.loaded() || address == "" {
		address = v.route.Page
	}
	if v.tooSlow {
		health.LoadError = "it took more than " + loadLimit.String()
	}
	var list []sessions.Problem
	for _, problem := range v.preview.Problems() {
		list = WithReported(list, problem)
	}
	return View{
		URL: redact.URL(address), Status: health.Status, View: view,
		Broken: Broken(address, health, list, v.looker.OldErrors), Problems: WithHealth(list, address, health),
		onlyMediaFailed: Broken(address, health, slices.DeleteFunc(slices.Clone(list), isFailedMedia), v.looker.OldErrors) == "",
	}
}

func (v *visit) close() {
	if v != nil {
		v.preview.Close()
	}
}

func notFound(step steps.Taken) string {
	return `the control for the step "` + step.Step.Name() + `" was not found`
}
