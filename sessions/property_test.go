package sessions

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// TestAnySequenceOfActionsKeepsTheInvariants prints its seed on failure; -rapid.seed repeats it.
func TestAnySequenceOfActionsKeepsTheInvariants(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, clock, approved := New("r", 0), int64(0), false
		written := map[string]string{} // id to body, of all that the reviewer has not deleted
		delivered := map[int][]string{}
		seen := map[int]bool{} // rounds that an agent has been shown as they are now
		var ids []string

		// try works as the review's owner does: on a clone, which must leave the original alone.
		try := func(change func(*Review) error) bool {
			before, next := stored(t, r), r.Clone()
			err := change(next)
			if after := stored(t, r); after != before {
				t.Fatalf("changing a clone changed the original:\n%s\n%s", before, after)
			}
			if err == nil {
				checkPatch(t, r, next)
				r = next
			}
			return err == nil
		}
		anyID := rapid.Map(rapid.IntRange(1, 8), func(n int) string { return fmt.Sprint("c", n) })
		words := rapid.StringMatching(`[a-z]{1,3}`)

		// released are the comments that the reviewer has allowed to be sent: by Submit, by adding them in live mode,
		// or by turning it on.
		live, released := false, map[string]bool{}
		keepUnsent := func() {
			for _, c := range r.Comments {
				released[c.ID] = c.Sent()
			}
		}
		releaseAll := func() {
			for _, c := range r.Comments {
				released[c.ID] = true
			}
		}

		var offered []string // bodies, in order
		noteID := func(c Comment) {
			if slices.Contains(ids, c.ID) {
				t.Fatalf("%s was used again", c.ID)
			}
			ids, written[c.ID] = append(ids, c.ID), c.Body
		}

		t.Repeat(map[string]func(*rapid.T){
			"offer": func(t *rapid.T) {
				body := words.Draw(t, "body")
				try(func(r *Review) error {
					r.Offer(Comment{ID: anyID.Draw(t, "old id"), Body: body, SentIn: 1})
					return nil
				})
				if !approved {
					offered = append(offered, body)
				}
			},
			"restore": func(t *rapid.T) {
				if had := len(r.Comments); try((*Review).Restore) {
					for i, c := range r.Comments[had:] {
						if c.Body != offered[i] || c.Sent() {
							t.Fatalf("restored %+v; offered %v", c, offered)
						}
						noteID(c)
					}
					offered = offered[len(r.Comments)-had:]
				}
			},
			"dismiss": func(*rapid.T) {
				if try((*Review).Dismiss) {
					offered = nil
				}
			},
			"add": func(t *rapid.T) {
				if body := words.Draw(t, "body"); try(func(r *Review) error { return r.Add(Comment{Body: body, Pin: &Pin{}}) }) {
					added := r.Comments[len(r.Comments)-1]
					added.Body = body
					noteID(added)
					released[added.ID] = live
				}
			},
			"edit": func(t *rapid.T) {
				if id, body := anyID.Draw(t, "id"), words.Draw(t, "body"); try(func(r *Review) error { return r.Edit(Comment{ID: id, Body: body}) }) {
					written[id] = body
				}
			},
			"delete": func(t *rapid.T) {
				if id := anyID.Draw(t, "id"); try(func(r *Review) error { return r.Delete(id) }) {
					delete(written, id)
				}
			},
			"approve": func(t *rapid.T) {
				unsent := r.Record("").Unsent
				if rapid.IntRange(0, 5).Draw(t, "rarely") == 5 && try(func(r *Review) error { return r.Approve(page, nil, clock) }) {
					approved, offered = true, nil
					for _, c := range unsent {
						delete(written, c.ID)
					}
				}
			},
			"wait": func(*rapid.T) {
				if r.HasVerdict() {
					r.Deliver(clock)
					seen[r.Verdict("").Round] = true
					delivered[r.Verdict("").Round] = roundOf(r, r.Verdict("").Round)
				}
			},
			"read the state": func(*rapid.T) {
				r.See()
				seen[r.Round-1] = true
			},
			"submit": func(*rapid.T) {
				if try(func(r *Review) error { return r.Submit(page, nil, clock) }) {
					seen[r.Round-1] = false
					releaseAll()
				}
			},
			"a program sets live": func(t *rapid.T) {
				if on := rapid.Bool().Draw(t, "on"); try(func(r *Review) error { return r.SetLive(on) }) {
					if live = on; !on {
						keepUnsent()
					}
				}
			},
			"the reviewer goes live": func(*rapid.T) {
				if try((*Review).GoLive) {
					live = true
					releaseAll()
				}
			},
			"send the queue": func(t *rapid.T) {
				editing, before := anyID.Draw(t, "editing"), r
				try(func(r *Review) error {
					if r.SendQueued([]string{editing}, page, nil, clock) {
						seen[r.Round-1] = false
					}
					return nil
				})
				for i, c := range before.Comments {
					want := c.Sent() || released[c.ID] && c.ID != editing && before.Phase == Reviewing
					if r.Comments[i].Sent() != want || r.Summary != before.Summary {
						t.Fatalf("sending the queue while %s and editing %s made %+v of %+v, with the summary %q", before.Phase, editing, r.Comments[i], c, r.Summary)
					}
				}
			},
			"reply": func(t *rapid.T) {
				try(func(r *Review) error { return r.Answer(anyID.Draw(t, "id"), Reply{Status: Done}, clock) })
			},
			"working": func(*rapid.T) { try(func(r *Review) error { return r.Work("m", clock) }) },
			"ready":   func(*rapid.T) { try(func(r *Review) error { return r.Ready("s", clock) }) },
			"take back": func(*rapid.T) {
				if try((*Review).TakeBack) {
					keepUnsent()
				}
			},
			"stop waiting": func(*rapid.T) {
				if try(func(r *Review) error { return r.StopWaiting(clock) }) {
					keepUnsent()
				}
			},
			"time passes": func(*rapid.T) { clock += Patience.Milliseconds() },
			"restart": func(t *rapid.T) {
				content := stored(t, r)
				r = &Review{}
				if err := json.Unmarshal([]byte(content), r); err != nil {
					t.Fatal(err)
				}
			},
			"": func(t *rapid.T) {
				if err := r.Check(); err != nil {
					t.Fatal(err)
				}
				if (r.HasVerdict() && r.Verdict("").Approved) != approved {
					t.Fatalf("the reviewer approved: %v, but the phase is %s", approved, r.Phase)
				}
				held := map[string]string{}
				for _, c := range r.Comments {
					held[c.ID] = c.Body
					if (c.Sent() || c.Queued) != released[c.ID] {
						t.Fatalf("the reviewer let %s go: %v, but it is %+v", c.ID, released[c.ID], c)
					}
				}
				if state := r.State(""); state.Live != live || (state.Summary == nil) != (state.SummaryRound == nil) {
					t.Fatalf("live is %v, but the state is %+v", live, state)
				}
				if !reflect.DeepEqual(held, written) || len(held) != len(r.Comments) {
					t.Fatalf("the review holds %v; the reviewer wrote %v", bodies(r.Comments), written)
				}
				if !slices.EqualFunc(r.Offered, offered, func(c Comment, body string) bool { return c.Body == body }) {
					t.Fatalf("the review offers %v; want %v", bodies(r.Offered), offered)
				}
				for _, sent := range r.Verdicts {
					if taken := sent.Answered || r.Phase == Working && sent.Round == r.Round-1; taken && !seen[sent.Round] {
						t.Fatalf("round %d was worked on or answered, and never seen", sent.Round)
					}
				}
				for round, comments := range delivered {
					if now := roundOf(r, round); !slices.Equal(now, comments) {
						t.Fatalf("round %d was delivered as %v, and is now %v", round, comments, now)
					}
				}
			},
		})
	})
}

// checkPatch fails if the difference between two states, once stored and read back, does not lead from one to the other.
func checkPatch(t *rapid.T, before, after *Review) {
	content, err := json.Marshal(Diff(before, after))
	var patch Patch
	patched := before.Clone()
	if err := errors.Join(err, json.Unmarshal(content, &patch), patched.Apply(patch)); err != nil {
		t.Fatal(err)
	}
	if got, want := stored(t, patched), stored(t, after); got != want {
		t.Fatalf("the patch %s gives\n%s\nand not\n%s", content, got, want)
	}
}

func stored(t *rapid.T, r *Review) string {
	content, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func roundOf(r *Review, round int) []string {
	return bodies(slices.DeleteFunc(slices.Clone(r.Comments), func(c Comment) bool { return c.SentIn != round }))
}
