package sessions

// Comments that never reached an agent, from an earlier session or a closed tab, are offered to the reviewer to
// restore.

import (
	"cmp"
	"slices"
	"strings"
)

// pictureOnly is the placeholder body of a comment that has a pasted picture and no text.
const pictureOnly = "(see the picture)"

// Offer sets undelivered comments aside for [Review.Restore].
func (r *Review) Offer(comments ...Comment) {
	if r.Phase == Approved {
		return
	}
	for _, c := range comments {
		if c = c.unsent(); c.Body == "" && len(c.Images) > 0 {
			c.Body = pictureOnly
		}
		if c.Body == "" || slices.ContainsFunc(r.Comments, c.sameText) {
			continue
		}
		if i := slices.IndexFunc(r.Offered, c.continues); i >= 0 {
			r.Offered[i] = c
		} else {
			r.Offered = append(r.Offered, c)
		}
	}
}

// Restore adds the offered comments under new ids. Those that the review has no room for stay on offer.
func (r *Review) Restore() error {
	if err := r.checkRoom(); err != nil {
		return err
	}
	var waiting []Comment
	for _, offered := range r.Offered {
		for _, c := range offered.withinLimits() {
			edited := slices.IndexFunc(r.Comments, func(old Comment) bool { return !old.Sent() && c.continues(old) })
			switch {
			case edited >= 0:
				r.Comments[edited].Body, r.Comments[edited].Images, r.Comments[edited].Shown = c.Body, c.Images, c.Shown
				r.Comments[edited].WantedPicture = c.WantedPicture
			case len(r.Comments) < MaxComments:
				r.append(c)
			default:
				waiting = append(waiting, c)
			}
		}
	}
	r.Offered = waiting
	return nil
}

// Dismiss discards the offered comments.
func (r *Review) Dismiss() error {
	r.Offered = nil
	return nil
}

// Leftovers returns the comments that never reached an agent, for the next review to offer.
func (r *Review) Leftovers() []Comment {
	var left []Comment
	for _, c := range r.Comments {
		if r.undelivered(c) {
			left = append(left, c)
		}
	}
	left = append(left, r.Offered...) // An edit has the same time as its comment, and must sort after it.
	slices.SortStableFunc(left, func(a, b Comment) int { return cmp.Compare(a.CreatedAt, b.CreatedAt) })
	threadOf := r.threads()
	for i, c := range left {
		c.History, c.Reopens, c.ReplyTo = threadOf(c), "", "" // Ids mean nothing in another review.
		left[i] = c.unsent()
	}
	return left
}

// HandOver removes the [Review.Leftovers] once the next review has them, so that no copy remains if the reviewer discards them there.
func (r *Review) HandOver() {
	r.Comments, r.Offered = slices.DeleteFunc(r.Comments, r.undelivered), nil
}

func (r *Review) undelivered(c Comment) bool {
	if r.Phase == Approved || !c.Sent() {
		return r.Phase != Approved
	}
	round := r.Verdicts[c.SentIn-1]
	return !round.Delivered && (!round.Seen || !round.Answered) // An agent that read the state and said ready has had the round.
}

// sameText reports whether two comments are the same note, unchanged.
func (c Comment) sameText(other Comment) bool { return c.continues(other) && other.continues(c) }

// continues reports whether c is the same note as earlier and contains everything that earlier did, so that c can
// replace it.
func (c Comment) continues(earlier Comment) bool {
	lacks := func(image string) bool { return !slices.Contains(c.Images, image) }
	return c.Key != "" && c.Key == earlier.Key && strings.Contains(c.Body, earlier.Typed()) &&
		strings.Contains(c.Body, earlier.Shown.sentences()) && !slices.ContainsFunc(earlier.Images, lacks) &&
		c.Drawing().continues(earlier.Drawing())
}

// withinLimits splits a draft, whose size has not been checked, into as many comments as the limits require.
func (c Comment) withinLimits() (parts []Comment) {
	words, images := []rune(c.Body), c.Images
	for len(words) > 0 || len(images) > 0 {
		length, count := min(len(words), MaxCommentLength), min(len(images), MaxImages)
		c.Body, c.Images = cmp.Or(strings.TrimSpace(string(words[:length])), pictureOnly), images[:count:count]
		if len(parts) > 0 {
			c.Key, c.Shown = "", nil // Only the first part keeps the note's identity.
		}
		parts, words, images = append(parts, c), words[length:], images[count:]
	}
	return parts
}
