package home

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"gloss/sessions"
)

// journalled is a review and its writer.
type journalled struct {
	*testing.T
	writer *ReviewWriter
	review *sessions.Review
}

func newJournalled(t *testing.T, comments int) *journalled {
	j := &journalled{t, Home(t.TempDir()).NextReview("id").Writer(), sessions.New("r", 0)}
	j.change(func(r *sessions.Review) (err error) {
		for n := range comments {
			err = r.Add(sessions.Comment{Body: fmt.Sprint("comment ", n)})
		}
		return err
	})
	return j
}

func (j *journalled) change(change func(*sessions.Review) error) {
	j.Helper()
	j.review = j.review.Clone()
	must(j.T, change(j.review), j.writer.Save(j.review))
}

func (j *journalled) add(body string) {
	j.Helper()
	j.change(func(r *sessions.Review) error { return r.Add(sessions.Comment{Body: body}) })
}

func (j *journalled) readsBack() {
	j.Helper()
	read, err := j.writer.Folder().Read()
	must(j.T, err)
	equal(j.T, "the review on disk", read, j.review)
}

func (j *journalled) onDisk(text string) bool {
	whole, _ := os.ReadFile(j.writer.Folder().reviewPath())
	journal, _ := os.ReadFile(j.writer.Folder().journalPath())
	return strings.Contains(string(whole)+string(journal), text)
}

func TestAReplyWritesAsMuchInALongReviewAsInAShortOne(t *testing.T) {
	var written []int64
	for _, comments := range []int{20, 2000} {
		j := newJournalled(t, comments)
		j.change(func(r *sessions.Review) error { return r.Submit("", nil, 0) })
		base, before := j.writer.base, size(j.writer.Folder().journalPath())
		j.change(func(r *sessions.Review) error { return r.Answer("c1", sessions.Reply{Status: sessions.Done}, 1) })
		equal(t, "the base", j.writer.base, base)
		written = append(written, size(j.writer.Folder().journalPath())-before)
		j.readsBack()
	}
	equal(t, "bytes written", written[1], written[0])
}

func TestALongJournalIsFoldedIntoTheReview(t *testing.T) {
	j := newJournalled(t, 1)
	for n := range 2 * minCompactBytes / sessions.MaxCommentLength {
		j.change(func(r *sessions.Review) error {
			return r.Edit(sessions.Comment{ID: "c1", Body: strings.Repeat(fmt.Sprint(n%10), 19000)})
		})
	}
	if got := size(j.writer.Folder().journalPath()); got > minCompactBytes+sessions.MaxCommentLength {
		t.Errorf("the journal has %d bytes", got)
	}
	j.readsBack()
}

func TestACrashAtAnyByteOfAChangeLeavesTheReviewBeforeIt(t *testing.T) {
	j := newJournalled(t, 1)
	j.add("saved")
	path, saved := j.writer.Folder().journalPath(), j.review
	start := size(path)
	j.add("cut short")
	j.review = saved
	for length := size(path) - 1; length > start; length-- {
		must(t, os.Truncate(path, length))
		j.readsBack()
	}
	j.writer = j.writer.Folder().Writer()
	j.add("after the restart")
	j.add("and another")
	j.readsBack()
}

func TestAJournalThatOutlivedItsBaseIsIgnored(t *testing.T) {
	j := newJournalled(t, 1)
	j.add("deleted later")
	stale, err := os.ReadFile(j.writer.Folder().journalPath())
	j.change(func(r *sessions.Review) error { return r.Delete("c2") })
	must(t, err, j.writer.Compact(), os.WriteFile(j.writer.Folder().journalPath(), stale, fileMode))
	j.readsBack()
	j.add("more")
	j.readsBack()
}

func TestFilesDeletedUnderAWriterAreWrittenAgain(t *testing.T) {
	for _, path := range []func(Folder) string{Folder.journalPath, Folder.reviewPath} {
		j := newJournalled(t, 1)
		j.add("two")
		must(t, os.Remove(path(j.writer.Folder())))
		j.add("three")
		j.readsBack()
	}
}

func TestADamagedJournalIsNotTakenForAShorterOne(t *testing.T) {
	for _, damage := range []string{"\x00\x00\n", `{"base":"BASE","phase":"approved"}` + "\n", `{"base":"BASE","offered":{"keep":9}}` + "\n"} {
		j := newJournalled(t, 1)
		must(t, os.WriteFile(j.writer.Folder().journalPath(), []byte(strings.Replace(damage, "BASE", j.writer.base, 1)), fileMode))
		if _, err := j.writer.Folder().Read(); !WasSetAside(err) {
			t.Errorf("%q gave %v", damage, err)
		}
	}
}

func TestWhatIsDiscardedLeavesTheJournal(t *testing.T) {
	j := newJournalled(t, 1)
	j.add("deleted")
	j.change(func(r *sessions.Review) error { return r.Delete("c2") })
	must(t, j.writer.Compact())
	equal(t, "a deleted comment is on disk", j.onDisk("deleted"), false)
	j.add("unsent")
	j.change(func(r *sessions.Review) error { return r.Approve("", nil, 0) })
	equal(t, "an unsent comment is on disk", j.onDisk("unsent"), false)
	j.readsBack()
}
