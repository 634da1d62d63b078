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

// barHeight is the inset for old comments, which did not store one.
const barHeight = 44

// DefaultView is for old comments, which did not store a view.
var DefaultView = sessions.View{Width: 1280, Height: 800, ColorScheme: sessions.Light}

// target is a comment with one element, or none. See [sessions.Comment.Targets].
type target struct {
	sessions.Comment
	wayBack  steps.WayBack
	view     sessions.View
	recorder *recording.Recorder
	trail    *trail    // nil if the recording is no longer in memory
	baseline *baseline // nil if there is none
}

func (r *Revisitor) newTarget(comment sessions.Comment, snapshot *review.Snapshot) target {
	t := target{Comment: comment, wayBack: LoadWayBack(comment, snapshot.Folder), view: DefaultView, recorder: r.Recorder}
	if comment.View != nil {
		t.view = *comment.View
	} else if comment.Pin != nil {
		t.view.Width, t.view.Height = comment.Pin.Viewport.Width, comment.Pin.Viewport.Height
	}
	// A reply shares its parent comment's way back, whose styles are from before the last fix.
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

// keyOf identifies a target uniquely, across all reviews.
func keyOf(comment sessions.Comment) string {
	return comment.ID + " " + comment.Key + " " + comment.Place
}

// LoadWayBack reads a comment's way back. If there is none, it returns one that only loads the comment's page.
func LoadWayBack(comment sessions.Comment, folder home.Folder) steps.WayBack {
	wayBack, err := home.LoadPlace[steps.WayBack](folder, comment.Place)
	if err != nil {
		wayBack = steps.WayBack{Place: bar.Place{Inset: barHeight}}
	}
	return wayBack.LeadingTo(comment.Location())
}

// display returns the copy's display settings. The viewport is the area that the page had below the bar.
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

// pinsOf returns the pins of all the comments' elements, with only the data needed to find them.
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
