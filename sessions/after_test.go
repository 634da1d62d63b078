package sessions

import "testing"

func TestAResolvedCommentGetsOneTryForItsAfter(t *testing.T) {
	r := reviewIn(t, Reviewing)
	must(t, r.Resolve([]string{"c1"}, true))
	equal(t, "due before the first try", bodies(r.AwaitingAfter()), []string{"c1 sent"})
	r.RecordAfter("c1", After{Reason: "the page is broken", Retry: true})
	equal(t, "due after it", bodies(r.AwaitingAfter()), nil)
}
