package sessions

import (
	"strings"
	"testing"
)

func TestLeftoversAreTheUndeliveredComments(t *testing.T) {
	r := reviewIn(t, Reviewing)
	r.Offer(Comment{Body: "from before", CreatedAt: -1})
	must(t, r.Add(Comment{Body: "undelivered", Reopens: "c1"}), r.Submit(page, nil, 0), r.Add(Comment{Body: "new"}))
	r.See()

	next := New("next", 0)
	next.Offer(r.Leftovers()...)
	must(t, next.Add(Comment{Body: "fresh"}), next.Restore())
	equal(t, "restored", bodies(next.Comments), []string{"c1 fresh", "c2 from before", "c3 unsent", "c4 undelivered", "c5 new"})
	equal(t, "unsent, and reopening nothing", []any{next.Unsent(), next.Comments[3].Reopens}, []any{5, ""})

	answered := r.Clone()
	must(t, answered.Ready("", 0))
	equal(t, "once the round that was read has been answered", bodies(answered.Leftovers()), []string{" from before", "c4 new"})

	r.HandOver()
	equal(t, "what stays behind", bodies(r.Comments), []string{"c1 sent"})
	equal(t, "after approval", reviewIn(t, Approved).Leftovers(), nil)
}

func TestARestoredEditReplacesItsCommentOnlyIfItHoldsAllOfIt(t *testing.T) {
	r := New("r", 0)
	must(t, r.Add(Comment{Key: "a", Body: "short"}), r.Add(Comment{Key: "b", Body: "first words"}))
	r.Offer(Comment{Key: "a", Body: "short, and more"}, Comment{Key: "b", Body: "other"}, Comment{Key: "b", Body: "first words"})
	must(t, r.Restore())
	equal(t, "restored", bodies(r.Comments), []string{"c1 short, and more", "c2 first words", "c3 other"})
}

func TestRestoredTextKeepsToTheLimitsAndLosesNothing(t *testing.T) {
	r := New("r", 0)
	r.Offer(Comment{Key: "long", Body: strings.Repeat("é", MaxCommentLength) + "end"}, Comment{Images: []string{"a.png"}})
	must(t, r.Restore())
	equal(t, "after the first part", bodies(r.Comments[1:]), []string{"c2 end", "c3 " + pictureOnly})
	for _, c := range r.Comments {
		must(t, checkContent(c.Body, c.Images))
	}
}
