package sessions

import (
	"fmt"
	"testing"
)

// asked has c1, to which the agent has replied twice, and c2, which it has left alone.
func asked(t *testing.T) *Review {
	t.Helper()
	r := New("r", 0)
	must(t, r.Add(Comment{Body: "make it blue", Pin: &Pin{Target: Target{Text: "Orders"}}}), r.Add(Comment{Body: "other"}), r.Submit(page, nil, 0))
	r.Deliver(0)
	question := Reply{Status: Question, Body: "which blue?"}
	must(t, r.Answer("c1", Reply{Status: Done, Body: "bluer"}, 0), r.Answer("c1", question, 0), r.Answer("c1", question, 0), r.Ready("first", 0))
	return r
}

// spoken is who said what in a thread.
func spoken(thread []Message) string {
	var turns []string
	for _, message := range thread {
		turns = append(turns, fmt.Sprintf("{%s %s %s}", message.From, message.Body, message.Status))
	}
	return fmt.Sprint(turns)
}

func (r *Review) reply(to, body string) error {
	return r.Add(r.FromNote(Note{Body: body, ReplyTo: to}, "http://elsewhere/", 0))
}

func TestAReplyGoesOutWithItsTargetAndAllThatCameBefore(t *testing.T) {
	r := asked(t)
	equal(t, "unanswered", r.Unanswered(), []string{"c2"})
	must(t, r.reply("c1", "the second"), r.Add(Comment{Body: "still grey", Reopens: "c1"}), r.Submit(page, nil, 0))
	sent := r.Verdict("").Comments
	const start = "[{reviewer make it blue } {agent bluer done} {agent which blue? question}"
	equal(t, "the reply", []string{sent[0].ReplyTo, sent[0].Target.Text, spoken(sent[0].Thread)}, []string{"c1", "Orders", start + "]"})
	equal(t, "the Not fixed's thread", spoken(sent[1].Thread), start+" {reviewer the second }]")

	equal(t, "comments whose changes were asked for", len(r.InRoundsOf(r.Comments[2:3])), 4)

	r.Deliver(0)
	must(t, r.Answer("c1", Reply{Status: Answered, Body: "late"}, 0), r.Answer("c3", Reply{Status: Done, Body: "navy"}, 0))
	equal(t, "the verdict once it has been replied to", r.Verdict("").Comments, sent)
	must(t, r.Ready("", 0), r.reply("c3", "thanks"))
	equal(t, "turns before a third round", len(r.State("").Comments[4].Thread), 7)
}

func TestARestoredReplyKeepsItsThread(t *testing.T) {
	r, next := asked(t), New("next", 0)
	must(t, r.reply("c1", "the second"))
	next.Offer(r.Leftovers()...)
	must(t, next.Restore(), next.Submit(page, nil, 0))
	restored := next.Verdict("").Comments[0]
	equal(t, "what it replies to, and its thread", []any{restored.ReplyTo, len(restored.Thread)}, []any{"", 3})
}

func TestAThreadIsResolvedWholeUntilSomeoneHasMoreToSay(t *testing.T) {
	r := asked(t)
	resolved := func() (ids []string) {
		for _, c := range r.State("").Comments {
			if c.Resolved {
				ids = append(ids, c.ID)
			}
		}
		return ids
	}
	must(t, r.reply("c1", "the second"))
	equal(t, "resolving an unsent comment", reasonOf(r.Resolve([]string{"c3"}, true)), Conflict)
	must(t, r.Submit(page, nil, 0), r.Resolve([]string{"c3"}, true), r.Answer("c3", Reply{Status: Done, Body: ""}, 0))
	equal(t, "resolved", resolved(), []string{"c1", "c3"})
	must(t, r.Answer("c3", Reply{Status: Question, Body: "sure?"}, 0))
	equal(t, "after a question", resolved(), nil)
	must(t, r.Resolve([]string{"c1", "c2"}, true), r.reply("c1", "one more thing"))
	equal(t, "after a reply", resolved(), []string{"c2"})
}

func TestAReplyThatIsUnsentAgainReopensItsThread(t *testing.T) {
	r := asked(t)
	must(t, r.reply("c1", "the second"), r.Submit(page, nil, 0), r.Resolve([]string{"c1", "c2"}, true), r.TakeBack())
	equal(t, "resolved after Take back", []bool{r.Comments[0].Resolved, r.Comments[1].Resolved}, []bool{false, true})

	deleted := r.Comments[2]
	must(t, r.Delete("c3"), r.Resolve([]string{"c1"}, true), r.Undelete(deleted))
	equal(t, "resolved after Undo", r.Comments[0].Resolved, false)
}

func TestWhatTheAgentSaidBeforeARoundWasTakenBackKeepsItsPlace(t *testing.T) {
	r := asked(t)
	must(t, r.reply("c2", "well?"), r.Submit(page, nil, 0), r.Answer("c2", Reply{Status: Done, Body: "one"}, 0), r.Answer("c2", Reply{Status: Done, Body: "two"}, 0))
	before := r.Clone()
	must(t, r.TakeBack(), r.Answer("c2", Reply{Status: Done, Body: "three"}, 0), r.Submit(page, nil, 0))
	equal(t, "the thread", spoken(r.Verdict("").Comments[0].Thread), "[{reviewer other } {agent one done} {agent two done} {agent three done}]")
	equal(t, "the thread in an earlier copy", spoken(before.Verdict("").Comments[0].Thread), "[{reviewer other }]")
}

func TestRepliesToDifferentCommentsOfAThreadAreInTheOrderSaid(t *testing.T) {
	r := asked(t)
	must(t, r.reply("c2", "well?"), r.Submit(page, nil, 0))
	must(t, r.Answer("c3", Reply{Status: Done, Body: "one"}, 0), r.Answer("c2", Reply{Status: Done, Body: "two"}, 0), r.Answer("c3", Reply{Status: Done, Body: "three"}, 0), r.reply("c3", "thanks"))
	equal(t, "the replies", spoken(r.State("").Comments[3].Thread[2:]), "[{agent one done} {agent two done} {agent three done}]")
}

func TestTakingARoundBackKeepsThePreviousSummary(t *testing.T) {
	r := asked(t)
	must(t, r.reply("c1", "the second"), r.Submit(page, nil, 0), r.TakeBack())
	equal(t, "summary", r.Summary, "first")
}

func TestACommentsIDCanBeItsNumber(t *testing.T) {
	for _, typed := range []string{"c11", "C11:", "11", "#11", " '#c11' "} {
		equal(t, typed, NormalizeCommentID(typed), "c11")
	}
}

func TestAnUncollectedReplyIsNotInItsOwnThread(t *testing.T) {
	r := New("r", 0)
	must(t, r.Add(Comment{Body: "Blue"}), r.Submit(page, nil, 0))
	r.Deliver(0)
	must(t, r.Answer("c1", Reply{Status: Question, Body: "Which?"}, 0), r.Ready("", 0), r.Add(Comment{Body: "Navy", ReplyTo: "c1"}), r.Submit(page, nil, 0))
	equal(t, "its history", r.Leftovers()[0].History, []Message{{From: FromReviewer, Body: "Blue"}, {From: FromAgent, Body: "Which?", Status: Question}})
}

func TestAReplyToAThreadsFirstIDAnswersItsLatestTurn(t *testing.T) {
	r := asked(t)
	replyTo := func(id string) string {
		if reply := r.find(id).Reply; reply != nil {
			return fmt.Sprintf("&{%s %s}", reply.Status, reply.Body)
		}
		return "<nil>"
	}
	must(t, r.reply("c1", "the second"), r.reply("c1", "and larger"), r.Submit(page, nil, 0), r.Answer("c1", Reply{Status: Done, Body: "late"}, 0))
	equal(t, "before the agent has seen the round", []string{replyTo("c1"), replyTo("c4")}, []string{"&{done late}", "<nil>"})

	r.Deliver(0)
	must(t, r.reply("c4", "unsent"), r.Answer("c1", Reply{Status: Done, Body: "larger"}, 0), r.Answer("c3", Reply{Status: Done, Body: "navy"}, 0))
	equal(t, "afterwards", []string{replyTo("c1"), replyTo("c3"), replyTo("c4")}, []string{"&{done late}", "&{done navy}", "&{done larger}"})
}
