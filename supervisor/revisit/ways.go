package revisit

// The ways that may lead back to a comment, and the recordings that they need.

import (
	"crypto/rand"
	"slices"

	"gloss/browser/recording"
	"gloss/supervisor/steps"
)

const (
	// The oldest trails are forgotten once a session's take more memory than this, or there are more of them.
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

// Remember keeps what has led a tab to where it is now. It returns the name for a [steps.WayBack] to find that by.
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

// trail is nil if it has been forgotten, or was another supervisor's.
func (r *Revisitor) trail(id string) *trail {
	r.mu.Lock()
	defer r.mu.Unlock()
	if i := slices.IndexFunc(r.trails, func(t *trail) bool { return t.id == id }); i >= 0 {
		return r.trails[i]
	}
	return nil
}

// clipsFor are those that can answer a copy on its way to a target, and on to any later comment from the same start.
func (r *Revisitor) clipsFor(target target, way way) []recording.Clip {
	r.mu.Lock()
	defer r.mu.Unlock()
	return clipsOf(slices.DeleteFunc(slices.Clone(r.trails), func(t *trail) bool {
		return t != target.trail && !slices.Contains(t.clip.Checkpoints, way.start)
	}))
}

// way is a page to load, and the steps to take from there.
type way struct {
	// start is nil for the cookies and storage that the reviewer has now.
	start *recording.Checkpoint
	page  string
	// at is when the reviewer's tab came to the page, in Unix milliseconds, or 0 if that is unknown.
	at    int64
	steps []steps.Taken
	// withReads takes the page's data from the recording too.
	withReads bool
	// hurried takes each step, and the picture, as soon as it can be, and not after as long as the reviewer took.
	hurried bool
	// omitsSteps says that the reviewer took steps on the page, and that this way does without them.
	omitsSteps bool
}

// continues reports whether w is the earlier way, followed by any number of steps.
func (w way) continues(earlier way) bool {
	sameStep := func(a, b steps.Taken) bool { return a.At == b.At }
	return w.start == earlier.start && w.page == earlier.page && w.withReads == earlier.withReads && w.hurried == earlier.hurried &&
		len(w.steps) >= len(earlier.steps) && slices.EqualFunc(w.steps[:len(earlier.steps)], earlier.steps, sameStep)
}

func (w way) equals(other way) bool { return w.continues(other) && other.continues(w) }

// ways are those to try, in order. The shortest comes first, since a change to the code is least likely to block it.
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

// recordedWays start at the latest checkpoint, and at those before it whose steps led on to the next.
func (t target) recordedWays() (ways []way) {
	if t.trail == nil {
		return nil
	}
	all, checkpoints := t.trail.steps, t.trail.clip.Checkpoints
	for i, start := range slices.Backward(checkpoints) {
		taken := slices.DeleteFunc(slices.Clone(all), func(step steps.Taken) bool { return step.At < start.At })
		if len(taken) == steps.MaxHistory { // Its first steps have been forgotten.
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
			if lastAt == start.At { // It only redirected.
				continue
			}
		}
		ways = append(ways, t.withReadsIfWrote(way{start: start, page: start.URL, at: start.At, steps: taken}))
	}
	return ways
}

// withReadsIfWrote takes a way's data from the recording if its steps wrote, since the server's is then no longer what they found.
func (t target) withReadsIfWrote(w way) way {
	if t.trail != nil && len(w.steps) > 0 {
		w.withReads = w.withReads || t.recorder.Wrote(t.trail.clip, w.steps[0].Began(), t.wayBack.At+maxEffectDelay)
	}
	return w
}

// currentWays need no recording, and serve too when the recorded login has lapsed. There is at least one.
func (t target) currentWays() []way {
	direct := way{page: t.wayBack.Page, at: t.wayBack.Arrived}
	if len(t.wayBack.Steps) == 0 {
		return []way{direct}
	}
	direct.omitsSteps = true
	return []way{{page: t.wayBack.Steps[0].Page, at: direct.at, steps: t.wayBack.Steps}, direct}
}

// variants are for an element that the data no longer leads to, or that is only there for a while.
func (t target) variants(of way) []way {
	return append(t.withOtherReads(of), of.inAHurry())
}

// withOtherReads is the way with recorded data in place of the server's, or the reverse, if any data was recorded.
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
