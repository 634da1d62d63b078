package revisit

// The ways that may lead back to a comment, and the recordings that they need.

import (
	"crypto/rand"
	"slices"

	"gloss/browser/recording"
	"gloss/supervisor/steps"
)

const (
	// The oldest trails are dropped once a session's trails exceed this size or this number.
	maxTrailBytes, maxTrails = 48 << 20, 500
	// maxEffectDelay is how many milliseconds after a step a navigation or a write may still be that step's effect.
	maxEffectDelay = 10_000
)

// trail is what a tab had recorded when an element was picked. Unlike a [steps.WayBack], it is only kept in memory.
type trail struct {
	id    string
	clip  recording.Clip
	steps []steps.Taken // on any route
}

// Remember keeps the recording that led a tab to its current state. It returns the id that a [steps.WayBack] refers to it by.
func (r *Revisitor) Remember(tabID string, taken []steps.Taken) string {
	added := &trail{id: rand.Text(), clip: r.Recorder.Clip(tabID), steps: taken}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.trails = append(r.trails, added)
	for len(r.trails) > maxTrails || len(r.trails) > 1 && recording.Size(clipsOf(r.trails)...) > maxTrailBytes {
		r.trails = slices.Delete(r.trails, 0, max(1, len(r.trails)/10))
	}
	return added.id
}

func clipsOf(trails []*trail) (clips []recording.Clip) {
	for _, t := range trails {
		clips = append(clips, t.clip)
	}
	return clips
}

// trail returns the trail with this id, or nil if it has been dropped or was recorded before the supervisor restarted.
func (r *Revisitor) trail(id string) *trail {
	r.mu.Lock()
	defer r.mu.Unlock()
	if i := slices.IndexFunc(r.trails, func(t *trail) bool { return t.id == id }); i >= 0 {
		return r.trails[i]
	}
	return nil
}

// clipsFor returns the clips that can answer a copy's requests on its way to a target, and
// to any later comment with the same checkpoint.
func (r *Revisitor) clipsFor(target target, way way) []recording.Clip {
	r.mu.Lock()
	defer r.mu.Unlock()
	return clipsOf(slices.DeleteFunc(slices.Clone(r.trails), func(t *trail) bool {
		return t != target.trail && !slices.Contains(t.clip.Checkpoints, way.start)
	}))
}

// way is a page to load, and the steps to take from there.
type way struct {
	// start is the checkpoint to load. Nil means the reviewer's current cookies and storage.
	start *recording.Checkpoint
	page  string
	// at is when the reviewer's tab came to the page, in Unix milliseconds, or 0 if that is unknown.
	at    int64
	steps []steps.Taken
	// withReads also answers the page's read requests from the recording.
	withReads bool
	// hurried takes each step and the picture as soon as possible, without the reviewer's pauses.
	hurried bool
	// omitsSteps says that the reviewer took steps on the page, and that this way skips them.
	omitsSteps bool
}

// continues reports whether w is the earlier way, followed by any number of steps.
func (w way) continues(earlier way) bool {
	sameStep := func(a, b steps.Taken) bool { return a.At == b.At }
	return w.start == earlier.start && w.page == earlier.page && w.withReads == earlier.withReads && w.hurried == earlier.hurried &&
		len(w.steps) >= len(earlier.steps) && slices.EqualFunc(w.steps[:len(earlier.steps)], earlier.steps, sameStep)
}

func (w way) equals(other way) bool { return w.continues(other) && other.continues(w) }

// ways returns the ways to try, in order. The shortest comes first, since a change to the code is least likely to block it.
func (t target) ways() []way {
	recorded, current := t.recordedWays(), t.currentWays()
	if len(recorded) == 0 {
		return slices.Concat(current[:1], t.variants(current[0]), current[1:])
	}
	ways := slices.Concat(recorded, t.variants(recorded[0]))
	if len(recorded) > 1 && len(recorded[0].steps) == 0 { // The step that led to the page may have shown a short notice there.
		ways = append(ways, recorded[1].inAHurry())
	}
	return append(ways, current...)
}

// recordedWays returns a way from the latest checkpoint, and one from each earlier checkpoint whose steps led to the next.
func (t target) recordedWays() (ways []way) {
	if t.trail == nil {
		return nil
	}
	all, checkpoints := t.trail.steps, t.trail.clip.Checkpoints
	for i, start := range slices.Backward(checkpoints) {
		taken := slices.DeleteFunc(slices.Clone(all), func(step steps.Taken) bool { return step.At < start.At })
		if len(taken) == steps.MaxHistory { // This way's first steps have been dropped from the history.
			break
		}
		if i+1 < len(checkpoints) {
			next, lastAt := checkpoints[i+1], start.At
			for _, step := range taken {
				if step.At < next.At {
					lastAt = step.At
				}
			}
			if !next.Midway && next.At-lastAt > maxEffectDelay {
				break
			}
			if lastAt == start.At { // The page at this checkpoint only redirected.
				continue
			}
		}
		ways = append(ways, t.withReadsIfWrote(way{start: start, page: start.URL, at: start.At, steps: taken}))
	}
	return ways
}

// withReadsIfWrote makes a way use recorded data if its steps wrote to the server,
// because the server's data has changed since then.
func (t target) withReadsIfWrote(w way) way {
	if t.trail != nil && len(w.steps) > 0 {
		w.withReads = w.withReads || t.recorder.Wrote(t.trail.clip, w.steps[0].Began(), t.wayBack.At+maxEffectDelay)
	}
	return w
}

// currentWays returns at least one way. These ways need no recording, and also work when the recorded login has expired.
func (t target) currentWays() []way {
	direct := way{page: t.wayBack.Page, at: t.wayBack.Arrived}
	if len(t.wayBack.Steps) == 0 {
		return []way{direct}
	}
	direct.omitsSteps = true
	return []way{{page: t.wayBack.Steps[0].Page, at: direct.at, steps: t.wayBack.Steps}, direct}
}

// variants returns alternatives to a way, for an element that the current data no longer shows or that is only visible briefly.
func (t target) variants(of way) []way {
	return append(t.withOtherReads(of), of.inAHurry())
}

// withOtherReads switches a way between recorded and live data. It returns nothing if no data was recorded.
func (t target) withOtherReads(w way) []way {
	if t.trail == nil || !t.trail.clip.HasReads() {
		return nil
	}
	w.withReads = !w.withReads
	return []way{w}
}

func (w way) inAHurry() way {
	w.hurried = true
	return w
}
