package bar

import (
	"cmp"
	"reflect"

	"gloss/sessions"
)

// Feed remembers the state that was last sent to one bar. Its zero value is for a bar that has been sent nothing.
type Feed struct {
	review *sessions.Review
	window WindowState
}

// Next returns the update that the bar needs, if any. Neither argument may be changed afterwards.
func (f *Feed) Next(review *sessions.Review, window WindowState) (update Update, needed bool) {
	if review == f.review && reflect.DeepEqual(window, f.window) {
		return Update{}, false
	}
	update = Update{Type: "state", Overview: newOverview(review, window)}
	if review != f.review {
		var shown, changed []sessions.Comment
		if f.review != nil {
			shown = f.review.Comments
		}
		changed, update.Removed = sessions.DiffComments(shown, review.Comments)
		for _, c := range changed {
			update.Changed = append(update.Changed, newComment(c))
		}
	}
	f.review, f.window = review, window
	return update, true
}

func newOverview(review *sessions.Review, window WindowState) Overview {
	if window.Problems == nil {
		window.Problems = []sessions.Problem{}
	}
	overview := Overview{
		ReviewID: review.ID, Round: review.Round, Phase: review.Phase,
		Message: sessions.OrNull(review.Message), Summary: sessions.OrNull(review.Summary),
		Live: review.Live, Delivered: review.Delivered(), Restorable: len(review.Offered), WindowState: window,
	}
	if at, ok := review.StopWaitingAt(); ok {
		overview.StopWaitingAt = &at
	}
	return overview
}

func newComment(c sessions.Comment) Comment {
	comment := Comment{
		CommentSubject: newSubject(c), Key: c.Key, Body: c.Body, Page: c.Location(), SentIn: sessions.OrNull(c.SentIn), Queued: c.Queued,
		View: c.View, Steps: c.Steps, Images: c.Images, Missing: c.MissingParts(),
		Reopens: c.Reopens, ReplyTo: c.ReplyTo, History: c.History, Reply: c.Reply, Replies: c.AllReplies(), Resolved: c.Resolved,
	}
	if c.Shown != nil {
		comment.Shown, comment.Typed = c.Shown, c.Typed()
	}
	comment.Drawing = c.Drawing().File()
	if c.Pin != nil {
		comment.Checkout = c.Pin.Checkout
		if framed := c.Pin.Framed; framed == nil || framed.Picture != c.Screenshot { // A reply may have only the framed picture.
			comment.Screen = wholeScreen(c, c.Screenshot)
		}
		if source := c.Pin.Source; source != nil {
			comment.Source, comment.Guessed = source.FileAndLine(), source.Guessed
		}
	}
	for _, extra := range c.Targets()[1:] {
		comment.Also = append(comment.Also, newSubject(extra))
	}
	return comment
}

func newSubject(c sessions.Comment) CommentSubject {
	subject := CommentSubject{ID: c.ID, Pin: c.PinForScript(), AfterComing: c.AfterState() == sessions.AfterComing && !c.Resolved}
	if c.Pin != nil {
		subject.Incomplete, subject.AfterDue = len(c.Missing) > 0, c.IsOpenToReviewer()
		subject.Before, subject.Framed, subject.Pin.URL = c.Pin.Screenshot, c.Pin.Framed, cmp.Or(c.Address, c.Pin.URL)
	} else {
		subject.Before, subject.Framed = c.Screenshot, wholeScreen(c, c.Screenshot)
	}
	if interim := c.Interim; interim != nil && subject.AfterComing {
		if subject.Interim = interim.Framed; c.Pin == nil {
			subject.Interim = wholeScreen(c, interim.Screenshot)
		}
	}
	if after := c.After; after != nil {
		subject.After = &After{
			Found: after.Found, Changed: after.Changed, Picture: after.Screenshot, Screen: wholeScreen(c, after.Screen),
			Framed: after.Framed, Changes: after.Changes, Reason: after.Reason, Recorded: after.Recorded, Elsewhere: after.Elsewhere,
			Outcome: after.Outcome,
		}
		switch {
		case c.Pin == nil:
			subject.After.Framed = wholeScreen(c, after.Screenshot)
		case after.Unhovered: // The framed pictures both show the hover style.
			subject.Before, subject.Framed, subject.After.Framed = c.Pin.Unhovered, nil, nil
		}
	}
	return subject
}

// wholeScreen adds the size to a picture of a comment's viewport, so that the bar can reserve space before it loads.
func wholeScreen(c sessions.Comment, picture string) *sessions.Framed {
	if picture == "" {
		return nil
	}
	if c.View == nil || c.View.Width == 0 || c.View.Height == 0 { // The bar fits a picture into a frame of any shape.
		return &sessions.Framed{Picture: picture, Width: 1280, Height: 800}
	}
	return &sessions.Framed{Picture: picture, Width: c.View.Width, Height: c.View.Height}
}
