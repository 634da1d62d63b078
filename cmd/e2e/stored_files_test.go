package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"gloss/cmd/internal/harness"
)

// editReview changes the stored file of a project's first review, and returns its new text.
func editReview(t *testing.T, app *harness.Project, edit func(string) string) string {
	t.Helper()
	path := filepath.Join(firstReviewFolder(app), "review.json")
	before, err := os.ReadFile(path)
	harness.Must(t, err)
	after := edit(string(before))
	if after == string(before) {
		t.Fatalf("the edit left this as it was: %s", before)
	}
	harness.Must(t, os.WriteFile(path, []byte(after), 0o600))
	return after
}

func TestUnreadableReviewsAreSetAside(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	rows := []struct {
		edit    func(string) string
		message string

		app  *harness.Project
		text string
	}{
		{message: "damaged", edit: func(text string) string { return text[:len(text)/2] }},
		{message: "damaged", edit: func(text string) string { return strings.Replace(text, `"reviewing"`, `"approved"`, 1) }},
		{message: "newer", edit: func(text string) string { return strings.Replace(text, `"format":`, `"format":99`, 1) }},
	}
	for i := range rows {
		rows[i].app = world.Open(ordersPage)
		rows[i].app.Comment("Soon unreadable.")
	}
	sound := world.Open(ordersPage)
	sound.Comment("Unharmed.")
	sound.Send()

	world.KillSupervisor()
	for i, row := range rows {
		rows[i].text = editReview(t, row.app, row.edit)
	}
	wantBodies(t, sound.Verdict().Comments, "Unharmed.")

	for _, row := range rows {
		row.app.Open(row.app.URL)
		wantWords(t, "open's warning", row.app.Opened.Stderr, row.message, "set aside")
		wantNoVerdictYet(t, row.app)
		row.app.Comment("Afresh.")
		kept := filesHolding(t, world.Home, row.text)
		wantSame(t, "the number of untouched copies", len(kept), 1)
		wantWords(t, "open's warning", row.app.Opened.Stderr, filepath.Dir(kept[0]))
	}
}

func TestADamagedStateFileIsNoSession(t *testing.T) {
	t.Parallel()
	app := harness.Shared(t).Project()
	harness.Must(t, os.MkdirAll(filepath.Dir(app.StatePath()), 0o700))
	stale := fmt.Sprintf(`{"pid": %d, "port": %d, "token": "x", "cwd": %q, "name": "", "url": "", "startedAt": 1}`, os.Getpid(), harness.FreePort(t), app.Dir)
	for _, text := range []string{"", `{"pid": 12`, "null", stale} {
		harness.Must(t, os.WriteFile(app.StatePath(), []byte(text), 0o600))
		app.Gloss("status").Exits(1)
		app.Gloss("wait").Fails(1, "")
	}
	app.Open(harness.Serve(t, harness.Pages{"/": ordersPage}).URL + "/")
}

// breakDisk puts a file where the review's folder should be, so that every write fails, even root's.
func breakDisk(t *testing.T, app *harness.Project) (mend func()) {
	t.Helper()
	folder := firstReviewFolder(app)
	harness.Must(t, os.Rename(folder, folder+".away"))
	harness.Must(t, os.WriteFile(folder, nil, 0o600))
	return func() {
		harness.Must(t, os.Remove(folder))
		harness.Must(t, os.Rename(folder+".away", folder))
	}
}

func TestAFailingDiskRefusesTheChangeAndKeepsTheText(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	app.Comment("Before.")

	mend := breakDisk(t, app)
	app.Tab.Draft("During.")
	app.Tab.Key("Enter")
	app.Tab.Says("could not save")
	app.Tab.Holds(harness.GeneralBox, "During.")
	wantBodies(t, app.State().Comments, "Before.")

	mend()
	wantBodies(t, app.Submit().Comments, "Before.", "During.")
}

func TestStopWaitingForASilentAgent(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	app := world.Open(ordersPage)
	app.Comment("Anyone there?")
	app.Submit()
	app.OK("working", "Back soon.")
	app.Tab.Says("Back soon.")
	app.Tab.Lacks("button", "Stop waiting")

	app.OK("service", "stop")
	editReview(t, app, func(text string) string {
		longAgo := fmt.Sprint(`"agentSeenAt":`, time.Now().Add(-6*time.Minute).UnixMilli())
		return regexp.MustCompile(`"agentSeenAt":\d+`).ReplaceAllString(text, longAgo)
	})
	app.OK("service", "start")
	app.FindTab()
	app.Tab.Press("Stop waiting")
	wantSame(t, "where the comment was sent", app.Phase("reviewing").Comments[0].SentIn, 1)

	app.Comment("For the next agent.")
	app.Send()
	app.Gloss("ready", "Late.").Fails(1, "gloss wait")
	wantBodies(t, app.Verdict().Comments, "For the next agent.")
	app.OK("ready")
}

func TestEndedReviewsAreKeptFor14Days(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	endedAgo := func(days time.Duration) (picture string) {
		app := world.Open(ordersPage)
		picture = app.Pictured(app.Pin("h1", "Old.")).Pin.Screenshot
		app.OK("close")
		harness.Must(t, os.Chtimes(firstReviewFolder(app), time.Time{}, time.Now().Add(-days*24*time.Hour)))
		return picture
	}
	recent, old := endedAgo(13), endedAgo(15)
	world.Project().OK("service", "restart")
	harness.Until(t, "the old review to go", func() bool {
		_, err := os.Stat(filepath.Dir(old))
		return os.IsNotExist(err)
	})
	harness.ReadPNG(t, recent)
}
