package review

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"gloss/sessions"
	"gloss/sessions/home"
)

const id = "cbac0c714ec8b0c7"

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func begin(t *testing.T, h home.Home) *Store {
	t.Helper()
	l, err := Begin(h, id)
	must(t, err)
	return l
}

func add(c sessions.Comment) func(*sessions.Review) error {
	return func(r *sessions.Review) error { return r.Add(c) }
}

func TestWhateverIsPublishedIsOnDisk(t *testing.T) {
	l := begin(t, home.Home(t.TempDir()))
	const writers = 20
	var running sync.WaitGroup
	for range writers {
		running.Go(func() {
			if err := l.Change(add(sessions.Comment{Body: "x"})); err != nil {
				t.Error(err)
			}
		})
	}
	for seen := l.Snapshot(); len(seen.Review.Comments) < writers; seen = l.Snapshot() {
		onDisk, err := seen.Folder.Read()
		if err != nil || len(onDisk.Comments) < len(seen.Review.Comments) || seen.Number != len(seen.Review.Comments)+1 {
			t.Fatalf("snapshot %d has %d comments; the disk has %+v, %v", seen.Number, len(seen.Review.Comments), onDisk, err)
		}
		<-seen.Outdated
	}
	running.Wait()
}

func TestAChangeThatCannotBeSavedHasNotHappened(t *testing.T) {
	l := begin(t, home.Home(t.TempDir()))
	must(t, l.Change(add(sessions.Comment{Body: "one"})), l.Change(func(r *sessions.Review) error { return r.Submit("", nil, 0) }))
	before := l.Snapshot()
	must(t, os.RemoveAll(string(before.Folder)), os.WriteFile(string(before.Folder), nil, 0o600))

	if err := l.Change(add(sessions.Comment{Body: "two"})); err == nil || !strings.Contains(err.Error(), "nothing was changed") || l.Snapshot() != before {
		t.Errorf("the change gave %v, and the review is %+v", err, l.Snapshot().Review)
	}
	if verdict, err := l.Deliver(); err != nil || len(verdict.Comments) != 1 {
		t.Errorf("the saved round was not delivered: %+v, %v", verdict, err)
	}
}

func TestLeftoversMoveToTheNextReviewAndCanBeDiscardedForGood(t *testing.T) {
	h := home.Home(t.TempDir())
	first := begin(t, h)
	folder := first.Snapshot().Folder
	must(t,
		folder.WriteFile("a.png", []byte("secret picture")),
		first.Change(add(sessions.Comment{Key: "k", Body: "secret comment", Screenshot: "a.png"})),
		folder.SaveDrafts([]home.TabDraft{{Draft: sessions.Draft{Notes: []sessions.Note{{Key: "k", Body: "secret comment"}, {Body: "secret draft"}}}}}),
	)

	begin(t, h) // A review that ends without accepting the offer.
	third := begin(t, h)
	must(t, third.Change((*sessions.Review).Restore))
	now := third.Snapshot()
	if comments := now.Review.Comments; len(comments) != 2 || comments[1].Body != "secret draft" || !now.Folder.HasPicture(comments[0].Screenshot) {
		t.Fatalf("restored %+v", comments)
	}

	must(t, third.Change(func(r *sessions.Review) error { return r.Approve("", nil, 0) }))
	files, err := filepath.Glob(filepath.Join(string(h), "reviews", id, "*", "*"))
	if err != nil || len(files) != 3 {
		t.Fatalf("the reviews' folders hold %v, %v", files, err)
	}
	for _, file := range files {
		if content, _ := os.ReadFile(file); strings.Contains(string(content), "secret") {
			t.Errorf("%s still holds %s", file, content)
		}
	}
}
