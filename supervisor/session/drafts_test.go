package session

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gloss/bar"
	"gloss/sessions"
	"gloss/supervisor/window/windowtest"
)

func (f *fixture) pictures() []string {
	files, err := filepath.Glob(filepath.Join(string(f.session.review.Snapshot().Folder), "*.png"))
	must(f.t, err)
	return files
}

func TestARestoredDraftHasItsPicturesAndSource(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.tab().InspectTime = time.Second
		f.typeIn(f.pick("k", "half"))
		time.Sleep(2 * time.Second)
		f.reopen()
		f.ask("restore", bar.Nothing{})
		restored := f.State().Comments[0]
		_, err := os.Stat(restored.Pin.Screenshot)
		must(t, err)
		equal(t, "source and missing parts", []any{restored.Pin.Source.File, len(restored.Missing)}, []any{windowtest.Source, 0})
	})
}

func TestADraftsCapturesSurviveACrashAndAreDeletedWithIt(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		kept, discarded := f.pick("kept", "kept"), f.pick("discarded", "discarded")
		f.typeIn(kept, discarded)
		synctest.Wait()
		f.browsers.Latest().Crash()
		time.Sleep(time.Second)
		f.save(kept)
		f.typeIn()
		comment := f.State().Comments[0]
		equal(t, "the files", []any{len(f.pictures()), f.pictures()[0]}, []any{3, comment.Pin.Screenshot})
	})
}

func TestAHalfTypedEditOutlivesItsSession(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		for _, body := range []string{"short", "rewritten", "untouched"} {
			f.save(sessions.Note{Key: body, Body: body})
		}
		f.typeIn(sessions.Note{Key: "1", Edits: "c1", Body: "short, and more"}, sessions.Note{Key: "2", Edits: "c2", Body: "other wor"}, sessions.Note{Key: "3", Edits: "c3", Body: "untouched"})
		f.reopen()
		f.ask("restore", bar.Nothing{})
		equal(t, "restored", f.bodies(), []string{"short, and more", "rewritten", "untouched", "other wor"})
	})
}

func TestAnEditThatOutlivesItsCommentKeepsItsSubject(t *testing.T) {
	subjects := map[string]func(*fixture) sessions.Note{
		"general": func(*fixture) sessions.Note { return sessions.Note{Key: "k", Body: "short"} },
		"reply":   func(*fixture) sessions.Note { return sessions.Note{Key: "k", Body: "short", ReplyTo: "c1"} },
		"not fixed": func(*fixture) sessions.Note {
			return sessions.Note{Key: "k", Body: "short", Reopens: "c1"}
		},
		"two elements": func(f *fixture) sessions.Note {
			note, further := f.pick("k", "short"), *f.pick("further", "").Pin
			further.Pick, further.Selector = "further", "h2"
			note.Also = []sessions.NotePin{further}
			return note
		},
	}
	subjectOf := func(c sessions.Comment) (subject []string) {
		for _, target := range c.Targets() {
			if target.Pin != nil {
				subject = append(subject, target.Pin.Selector)
			}
		}
		return append(subject, c.Page, c.ReplyTo, c.Reopens)
	}
	for name, begin := range subjects {
		for _, fate := range []string{"sent", "deleted"} {
			t.Run(name+", "+fate, func(t *testing.T) {
				withSession(t, func(t *testing.T, f *fixture) {
					f.submit("first")
					f.wait()
					must(t, f.session.change("ready", func(r *sessions.Review) error { return r.Ready("", now()) }))
					note := begin(f)
					f.save(note)
					original, _ := f.session.review.Review().Comment("c2")
					note.Key, note.Edits, note.Body = "edit", "c2", "short, and more"
					f.typeIn(note)
					equal(t, "new comments in drafts", f.session.window.CountNotes(), 0)

					if fate == "sent" {
						f.ask("submit", bar.SubmitRequest{Round: 2})
						note.Also, note.ReplyTo, note.Reopens = nil, "", "" // An edit that an older version stored has none.
					} else {
						f.ask("delete", bar.CommentRequest{Comment: "c2"})
					}
					equal(t, "new comments in drafts by then", f.session.window.CountNotes(), 1)
					f.save(note)
					f.save(note) // A repeated request adds nothing.
					comments := f.session.review.Review().Comments
					added := comments[len(comments)-1]
					equal(t, "the new comment", []any{added.ID, added.Body, added.Sent()}, []any{"c3", note.Body, false})
					equal(t, "its subject", subjectOf(added), subjectOf(original))
					if fate == "sent" {
						equal(t, "its files", added.Files(), original.Files())
					}
				})
			})
		}
	}
}

func TestApproveCountsAClosedTabsTextAndWhatIsOnOffer(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		second := f.browsers.Latest().NewTab()
		must(t, second.Navigate(t.Context(), page), second.Bar().Ask("draft", draftOf(sessions.Note{Key: "k", Body: "more"})))
		second.Close()
		synctest.Wait()
		seen := f.bar().Overview()
		equal(t, "restorable, and other notes", []int{seen.Restorable, seen.OtherNotes}, []int{1, 0})
		approval := bar.ApproveRequest{ReviewID: seen.ReviewID, Round: seen.Round}
		fails(t, "approving unasked", f.bar().Ask("approve", approval), "would discard")
		approval.Discard = 1
		f.ask("approve", approval)
	})
}

func TestEveryDeleteAndARefusedOfferCanBeUndone(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		const count = 8
		for i := range count {
			f.save(f.pick(fmt.Sprint(i), fmt.Sprint(i)))
		}
		bodies := f.bodies()
		for _, request := range []string{"delete", "undelete"} {
			for i := range count {
				f.ask(request, bar.CommentRequest{Comment: fmt.Sprint("c", i+1)})
			}
		}
		f.reopen()
		f.ask("dismiss", bar.Nothing{})
		equal(t, "pictures once turned down", f.pictures(), nil)
		f.ask("undismiss", bar.Nothing{})
		f.ask("restore", bar.Nothing{})
		equal(t, "comments and pictures", []any{f.bodies(), len(f.pictures())}, []any{bodies, 3 * count})
	})
}

func TestTheBarIsWarnedUntilADraftCanBeSaved(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		mend := f.breakDisk()
		f.typeIn(sessions.Note{Key: "k", Body: "half"})
		time.Sleep(time.Second)
		if warning := f.bar().Overview().DraftError; !strings.Contains(warning, "could not be saved") {
			t.Errorf("the warning is %q", warning)
		}
		synctest.Wait()
		mend()
		time.Sleep(2 * time.Second)
		stored, err := f.shared.Home.OpenLatestReview(f.request.ID())
		must(t, err)
		equal(t, "warning, and drafts on disk", []any{f.bar().Overview().DraftError, len(stored.Drafts)}, []any{"", 1})
	})
}
