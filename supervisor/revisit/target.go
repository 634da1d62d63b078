package revisit

// A comment's element, and what is known of the way to it.

import (
	"cmp"
	"slices"

	"gloss/bar"
	"gloss/browser/recording"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/review"
	"gloss/supervisor/steps"
)

// barHeight is the inset of a comment from before it was kept.
const barHeight = 44

// DefaultView is for a comment from before views were kept.
var DefaultView = sessions.View{Width: 1280, Height: 800, ColorScheme: sessions.Light}

// target is a comment with one element, or none. See [sessions.Comment.Targets].
type target struct {
	sessions.Comment
	wayBack  steps.WayBack
	view     sessions.View
	recorder *recording.Recorder
	trail    *trail    // nil if there is none any more
	baseline *baseline // nil if there is none
}

func (r *Revisitor) newTarget(comment sessions.Comment, snapshot *review.Snapshot) target {
	t := target{Comment: comment, wayBack: LoadWayBack(comment, snapshot.Folder), view: DefaultView, recorder: r.Recorder}
	if comment.View != nil {
		t.view = *comment.View
	} else if comment.Pin != nil {
		t.view.Width, t.view.Height = comment.Pin.Viewport.Width, comment.Pin.Viewport.Height
	}
	// A reply has the way back of the comment that it answers, whose styles are from before the last fix.
	if parent, ok := snapshot.Review.Comment(comment.Parent()); ok && slices.ContainsFunc(parent.Targets(), func(c sessions.Comment) bool { return c.Place == comment.Place }) {
		t.wayBack.Styles = nil
	}
	t.trail = r.trail(t.wayBack.Trail)
	r.mu.Lock()
	defer r.mu.Unlock()
	if t.baseline = r.baselines[keyOf(comment)]; t.baseline != nil && t.wayBack.Styles == nil {
		t.wayBack.Styles = t.baseline.styles
	}
	return t
}

// keyOf tells a target from all others, in any review.
func keyOf(comment sessions.Comment) string {
	return comment.ID + " " + comment.Key + " " + comment.Place
}

// LoadWayBack reads a comment's way back. Without one there is still its page.
func LoadWayBack(comment sessions.Comment, folder home.Folder) steps.WayBack {
	wayBack, err := home.LoadPlace[steps.WayBack](folder, comment.Place)
	if err != nil {
		wayBack = steps.WayBack{Place: bar.Place{Inset: barHeight}}
	}
	return wayBack.LeadingTo(comment.Location())
}

// display leaves the page the room that it had under the bar.
func (t target) display() display {
	view, pixelRatio := t.view, t.wayBack.PixelRatio
	view.Height -= cmp.Or(t.wayBack.ViewInset, t.wayBack.Inset)
	if pixelRatio == 0 && t.Pin != nil {
		pixelRatio = t.Pin.Scale / cmp.Or(t.wayBack.Shrink, 1)
	}
	shown := displayOf(view, pixelRatio)
	shown.mouse = shown.mouse && !t.wayBack.NoMouse
	return shown
}

// PinOf is the comment's pin as the script needs it, or nil.
func PinOf(comment sessions.Comment) *sessions.NotePin {
	pin := comment.PinForScript()
	if pin != nil {
		pin.URL = comment.Location()
	}
	return pin
}

// pinsOf are those of all the comments' elements, with only what it takes to find them.
func pinsOf(comments []sessions.Comment) []sessions.NotePin {
	pins := []sessions.NotePin{}
	for _, comment := range comments {
		for _, target := range comment.Targets() {
			if pin := PinOf(target); pin != nil {
				pin.Appearance = nil
				pins = append(pins, *pin)
			}
		}
	}
	return pins
}
