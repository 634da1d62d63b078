package recording

// The part of a recording that leads up to a comment.

import "slices"

// Clip is a tab's latest checkpoints, and its exchanges since the first of those checkpoints' documents was requested.
// It keeps them in memory for as long as it is used. The zero value is empty.
type Clip struct {
	// Checkpoints are oldest first.
	Checkpoints []*Checkpoint
	tab         string
	exchanges   []*exchange
}

// Clip returns what has been recorded of a tab so far.
func (r *Recorder) Clip(tabID string) (clip Clip) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if tab := r.tabs[tabID]; tab != nil && len(tab.checkpoints) > 0 {
		clip.tab, clip.Checkpoints = tabID, slices.Clone(tab.checkpoints)
		for _, e := range r.exchanges {
			if e.tab == tabID && e.at >= clip.Checkpoints[0].documentAt {
				clip.exchanges = append(clip.exchanges, e)
			}
		}
	}
	return clip
}

// Wrote reports whether a clip's tab sent a write to the app's own server between two times. The period may extend past the end of
// the clip.
func (r *Recorder) Wrote(clip Clip, from, until int64) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(clip.Checkpoints) > 0 && slices.ContainsFunc(slices.Concat(clip.exchanges, r.exchanges), func(e *exchange) bool {
		return e.tab == clip.tab && from <= e.at && e.at < until && !e.isRead && e.URL != "" && e.isToOwnServer(clip.Checkpoints[0].URL)
	})
}

// HasReads reports whether the clip has a recorded response to any read.
func (c Clip) HasReads() bool {
	return slices.ContainsFunc(c.exchanges, func(e *exchange) bool { return e.isRead && e.response.Load() != nil })
}

// Size estimates the clips' total size in bytes. Data that several clips share counts once.
func Size(clips ...Clip) (size int) {
	counted := map[any]bool{}
	count := func(part any, bytes int) {
		if !counted[part] {
			counted[part], size = true, size+bytes
		}
	}
	for _, clip := range clips {
		for _, e := range clip.exchanges {
			count(e, e.size())
		}
		for _, c := range clip.Checkpoints {
			for _, value := range c.items {
				count(value, len(value.Value()))
			}
			select {
			case <-c.filled:
				for _, text := range c.databases.Texts {
					count(text, len(text))
				}
			default: // The databases are still being read, so a later call counts them.
			}
		}
	}
	return size
}
