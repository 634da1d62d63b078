package revisit

// One copy of a page, from its load until it is closed.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"gloss/bar"
	"gloss/browser"
	"gloss/browser/devtools"
	"gloss/browser/pagecopy"
	"gloss/browser/recording"
	"gloss/sessions"
	"gloss/supervisor/internal/chans"
	"gloss/supervisor/steps"
)

// Limits in real time.
const (
	loadLimit = 15 * time.Second
	// A search ends once the page has done nothing for idleLimit, and after searchLimit in any case.
	idleLimit, searchLimit = 600 * time.Millisecond, 8 * time.Second
	pollEvery              = 100 * time.Millisecond
)

// Durations on the page's fake clock, which take almost no real time.
const (
	// A copy repeats the reviewer's pause between two steps, within these limits. It uses unknownPause if the pause was not recorded.
	minPause, maxPause, unknownPause = 250 * time.Millisecond, 12 * time.Second, 3 * time.Second
	// hoverPause is how long menus and tooltips wait before they open.
	hoverPause = 800 * time.Millisecond
	// scrollPause lets animations that start on scrolling finish.
	scrollPause = 3 * time.Second
	// patience is how long to wait for a missing element. hurriedPatience replaces it on a hurried way.
	patience, hurriedPatience = time.Second, 30 * time.Second
)

// maxHovers is how many levels of hover menus are followed.
const maxHovers = 5

// offThePage is a pointer position outside the viewport. It must equal AWAY in the page script.
var offThePage = bar.Point{X: -1, Y: -1}

// visit is one copy of a page, used to reach one or more comments.
type visit struct {
	ctx     context.Context
	copy    Copy
	script  bar.Replay
	player  *recording.Player
	display display

	way       way           // the part that has been followed so far
	loaded    bool          // the page loaded, and did not crash
	tooSlow   bool          // the load timed out
	spent     bool          // its state is unknown after an error, so it cannot be reused
	disturbed bool          // a search has scrolled the page, moved the focus or sent pointer events to its scripts
	obstacle  string        // why its state may not be the one that the reviewer saw
	paused    time.Duration // page time since the last step
	active    bool          // the page has run timers or made requests by itself

	needsSettle  bool // the page's scripts may have been triggered since it last settled
	pointerIsOff bool // the pointer's last move was to [offThePage]
	pictures     pictures
	view         *View // the current state, once it has been described
}

// load returns a visit even if the page did not load, so that [visit.describe] can say why. until is the time of the first step.
func load(ctx context.Context, tab Tab, player *recording.Player, shown display, to way, until int64) (*visit, error) {
	opened, err := tab.OpenCopy(ctx, pagecopy.Options{Player: player, Emulation: shown.emulation, PixelRatio: shown.pixelRatio, Mouse: shown.mouse})
	if err != nil {
		return nil, err
	}
	to.steps = nil
	v := &visit{ctx: ctx, copy: opened, script: bar.NewReplay(ctx, opened), player: player, display: shown, way: to}
	v.cue(until)
	loading, cancel := context.WithTimeout(ctx, loadLimit)
	defer cancel()
	err = opened.Load(loading)
	_, failed := errors.AsType[*browser.LoadError](err)
	// A document that has arrived may only be waiting for a slow dev server's scripts. That is a timeout, and not a broken page.
	switch v.tooSlow = errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil && opened.Health(ctx).Status == 0; {
	case err == nil:
		v.loaded = true
		v.settle(minPause)
	case !failed && !v.tooSlow:
		opened.Close()
		return nil, err
	}
	return v, nil
}

// cue tells the player which part of the recording comes next: from the last step to the time until, or to the end if until is 0.
func (v *visit) cue(until int64) {
	from := v.way.at
	if count := len(v.way.steps); count > 0 {
		from = v.way.steps[count-1].Began()
	}
	v.player.Cue(from, cmp.Or(until, math.MaxInt64), len(v.way.steps) == 0)
}

// wait lets page time pass, and reports whether the page did anything.
func (v *visit) wait(duration time.Duration) bool {
	active := v.copy.Wait(v.ctx, duration)
	v.paused, v.active = v.paused+duration, v.active || active
	return active
}

// settle lets page time pass, and then waits for the page's data and for it to be drawn.
func (v *visit) settle(duration time.Duration) {
	v.copy.Wait(v.ctx, duration)
	v.paused, v.needsSettle, v.pictures.heldStill = v.paused+duration, false, false
	for range 2 { // Drawing can lead to more requests.
		_ = v.script.Settle(bar.Nothing{}) // If the page is navigating, the next call notices.
		if !v.copy.Wait(v.ctx, 0) {
			break
		}
	}
}

// pauseUntil advances the page's clock to repeat the reviewer's pause between the last step and the time until. Page time
// that has already passed since that step counts towards the pause.
func (v *visit) pauseUntil(until int64) {
	v.cue(until)
	from, pause := v.way.at, unknownPause
	if count := len(v.way.steps); count > 0 {
		from = v.way.steps[count-1].At
	}
	if from != 0 && until != 0 {
		pause = min(time.Duration(until-from)*time.Millisecond, maxPause)
	}
	if !v.way.hurried && pause > v.paused && v.wait(pause-v.paused) {
		v.view = nil
		v.settle(0)
	}
}

// follow takes the way's remaining steps, and then waits until the time of the pick. It skips a step whose control is
// missing, because the agent's change may have made that step unnecessary.
func (v *visit) follow(to way, pickedAt int64) error {
	for i := len(v.way.steps); i < len(to.steps); i++ {
		step := to.steps[i]
		v.pauseUntil(step.Began())
		if i == 0 {
			v.copy.TakeUnanswered() // Requests that a page sends while it loads are not the effect of a step.
			v.copy.HoldSockets(v.ctx)
		}
		v.way.steps, v.view = to.steps[:i+1], nil
		v.cue(to.timeOfStep(i+1, pickedAt))
		found, err := v.take(step)
		if err != nil {
			v.spent = true
			return err
		}
		if !found {
			v.obstacle = cmp.Or(v.obstacle, v.unanswered(), fmt.Sprintf("the step %q could not be repeated", step.Step.Name()))
		}
	}
	v.pauseUntil(pickedAt)
	if len(to.steps) > 0 {
		v.obstacle = cmp.Or(v.obstacle, v.unanswered())
	}
	return nil
}

// timeOfStep is when the step at an index began. For the index after the last step, it is the time of the pick.
func (w way) timeOfStep(index int, pickedAt int64) int64 {
	if index < len(w.steps) {
		return w.steps[index].Began()
	}
	return pickedAt
}

// unanswered describes the first request or message that was blocked with no recorded response since the last call, or returns "".
func (v *visit) unanswered() string {
	if what := v.copy.TakeUnanswered(); what != "" {
		return what + " was not sent, and Gloss has no recorded answer to it"
	}
	return ""
}

func (v *visit) take(step steps.Taken) (found bool, err error) {
	var aim bar.Aim
	found, err = v.find(func() (bool, *bar.Point, error) {
		aim, err = v.script.AimAt(step.StepRequest)
		v.needsSettle = true
		return aim.Found, aim.Hover, err
	})
	if !found {
		return false, err
	}
	switch step.Step.Action {
	case sessions.Click:
		v.pointerIsOff = false
		err = v.copy.Click(v.ctx, aim.Point.X, aim.Point.Y, aim.Button, aim.Clicks)
	case sessions.Type:
		if aim.MadeUp != "" {
			v.player.Withhold(aim.MadeUp)
		}
		err = v.copy.Type(v.ctx, cmp.Or(aim.MadeUp, step.Step.Value))
	case sessions.Key:
		err = v.copy.Press(v.ctx, step.Step.Value)
	case sessions.Choose, sessions.Navigate: // AimAt has already made the choice, and a way has no navigations.
	}
	v.paused = 0
	v.settle(minPause)
	return true, err
}

// find calls ask until it reports success or the time is up. Between calls it advances the
// page's clock, and moves the pointer where ask says.
func (v *visit) find(ask func() (found bool, hover *bar.Point, err error)) (bool, error) {
	began, lastActive, giveUpAt := time.Now(), time.Now(), v.paused+patience
	if v.way.hurried {
		giveUpAt = v.paused + hurriedPatience
	}
	for {
		found, hover, err := ask()
		for hovers := 0; err == nil && hover != nil && hovers < maxHovers; hovers++ {
			if err = v.hover(*hover); err == nil {
				found, hover, err = ask()
			}
		}
		isOver := v.paused >= giveUpAt && time.Since(lastActive) > idleLimit || time.Since(began) > searchLimit
		if movedOn := errors.Is(err, devtools.ErrGone); found || isOver || err != nil && !movedOn {
			return found && err == nil, err
		}
		active := v.wait(0)
		for ; !active && v.paused < giveUpAt && v.ctx.Err() == nil; v.needsSettle = v.needsSettle || active {
			active = v.wait(minPause)
		}
		if active {
			lastActive = time.Now()
		} else if !chans.Sleep(v.ctx, pollEvery) { // Storage, workers and sockets answer in real time.
			return false, v.ctx.Err()
		}
	}
}

// hover moves the pointer, and waits for what that changes.
func (v *visit) hover(to bar.Point) (err error) {
	switch {
	case v.needsSettle:
		if err = v.copy.Hover(v.ctx, to.X, to.Y); err == nil {
			v.settle(hoverPause)
		}
	case to != offThePage || !v.pointerIsOff:
		if err = v.copy.JumpTo(v.ctx, to.X, to.Y); err == nil {
			_ = v.script.SettleStyles(bar.Nothing{}) // If the page is navigating, the next call notices.
		}
	}
	v.pointerIsOff = to == offThePage
	return err
}

// locate waits until an element is visible and not covered, and until the page has reacted to any scrolling.
func (v *visit) locate(ask func() (bar.Location, error)) (location bar.Location, err error) {
	pause := minPause
	find := func() (bool, error) {
		return v.find(func() (bool, *bar.Point, error) {
			location, err = ask()
			v.needsSettle, v.disturbed = v.needsSettle || !location.Unheard, v.disturbed || !location.Unheard
			if location.Scrolled && !v.way.hurried {
				pause = scrollPause
			}
			return location.Found && !location.Covered, location.Hover, err
		})
	}
	if found, err := find(); !found || !v.needsSettle && pause == minPause {
		return location, err
	}
	v.settle(pause)
	_, err = find()
	return location, err
}

func (v *visit) close() {
	if v != nil {
		v.copy.Close()
	}
}
