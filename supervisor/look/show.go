package look

// Taking the reviewer's own tab back to a comment's place.

import (
	"cmp"
	"context"
	"time"

	"gloss/bar"
	"gloss/browser/writes"
	"gloss/sessions"
	"gloss/supervisor/steps"
)

// Show takes the steps back to a comment in the reviewer's tab, which load sends to a page, and brings the element into
// sight. It gives the steps taken, or the reason that they fell short. It uses no real input, which might land on the bar.
func Show(ctx context.Context, tab Tab, load func(page string) error, comment sessions.Comment, wayBack steps.WayBack) (taken []steps.Taken, reason string, err error) {
	if wayBack.AnswersForm {
		return nil, answeredForm, nil
	}
	routes, obstacle := wayBack.Routes()
	for _, route := range routes {
		if err := load(route.Page); err != nil {
			return nil, "", err
		}
		found, skipped, err := showBy(ctx, tab, route, bar.LocateRequest{Pin: pinOf(comment), Pose: wayBack.Pose})
		if found || err != nil {
			return route.Steps, "", err
		}
		reason = cmp.Or(reason, skipped)
	}
	return nil, cmp.Or(obstacle, reason, Gone), nil
}

// showPatience is longer than [patience], since nothing tells when the reviewer's page has its data.
const showPatience = 5 * time.Second

func showBy(ctx context.Context, tab Tab, route steps.Route, place bar.LocateRequest) (found bool, skipped string, err error) {
	script := bar.NewReplay(ctx, tab)
	var guard Guard
	for i, step := range route.Steps {
		if there, err := awaitControl(ctx, script, step); !there {
			if skipped = notFound(step); err != nil {
				return false, "", err
			}
			break
		}
		// The page's own requests go through until the first step, and again once the last has had its effect.
		if guard == nil {
			if guard, err = tab.Guard(ctx); err != nil {
				return false, "", err
			}
			defer time.AfterFunc(writes.InputEffect, guard.Release)
		} else if skipped = stopAfter(route.Steps[i-1], guard); skipped != "" {
			break
		}
		if _, err := script.Simulate(step.StepRequest); err != nil {
			return false, "", err
		}
		_ = script.Settle(bar.Nothing{}) // A page that is moving on is found out by the next call.
		if skipped = stopAfter(step, guard); skipped != "" {
			break
		}
	}
	found, err = poll(ctx, showPatience, func() (bool, error) {
		location, err := script.Locate(place)
		return location.Found || place.Pin == nil, err
	})
	return found, skipped, err
}

// stopAfter is why no step may follow this one, or "".
func stopAfter(step steps.Taken, guard Guard) string {
	if step.Wrote = guard.Refused(); step.Wrote == "" && guard.Released() {
		return "the page was used or left on the way"
	}
	return step.Obstacle()
}

func awaitControl(ctx context.Context, script bar.Replay, step steps.Taken) (bool, error) {
	return poll(ctx, showPatience, func() (bool, error) {
		aim, err := script.AimAt(bar.StepRequest{Step: sessions.Step{Action: sessions.Click}, Control: step.Control})
		return aim.Found || aim.Hover != nil, err
	})
}
