package home

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"gloss/sessions"
)

// TestAHomeOfFormat1OpensWhole reads what a real session left. That folder never changes.
func TestAHomeOfFormat1OpensWhole(t *testing.T) {
	h := Home(t.TempDir())
	must(t, os.CopyFS(string(h), os.DirFS("testdata/format1")))

	kept, err := h.ReadRecord(app.ID())
	must(t, err)
	equal(t, "the session", []any{kept.Port, kept.Page, kept.Agent, kept.Hosts, kept.Launch.Browsers},
		[]any{38177, "http://localhost:4411/", "Codex", []string{"localhost"}, []string{"/usr/bin/chromium"}})

	stored, err := h.OpenLatestReview(app.ID())
	must(t, err)
	state := stored.Review.State(string(stored.Folder))
	pinned := state.Comments[0]
	equal(t, "the review", []any{state.Phase, state.Round, len(state.Comments), state.Comments[1].Body, stored.Drafts[0].Written()[0].Body},
		[]any{sessions.Submitted, 3, 3, "Größer\n二行目", "Half typed"})
	equal(t, "the pin", []any{pinned.Pin.Selector, pinned.Pin.Role, *pinned.Reply, *pinned.After.Changed, len(stored.Review.Comments[0].Pin.Anchor) > 0},
		[]any{"#title", "heading", sessions.Reply{Status: sessions.Done, Body: "Now smaller"}, false, true})
	for _, name := range stored.Review.Pictures() {
		equal(t, name+" is there", stored.Folder.HasPicture(name), true)
	}

	// Not ReadLogins, which would find them too old.
	logins, err := load[Logins](h.loginsPath(app.RepositoryID()))
	must(t, err)
	equal(t, "the login", logins.Hosts["localhost"].Storage["http://localhost:4411"], map[string]string{"user": "u7"})

	verdict, ok := collectPendingVerdict(t, h)
	equal(t, "the verdict", []any{ok, verdict.Round, len(verdict.Comments), len(verdict.Problems)}, []any{true, 2, 1, 1})

	savesAsItWas(t, h.recordPath(app.ID()), kept)
	savesAsItWas(t, stored.Folder.draftsPath(), stored.Drafts)
	savesAsItWas(t, h.loginsPath(app.RepositoryID()), logins)
}

// savesAsItWas fails when a key has been renamed or dropped without a new format.
func savesAsItWas(t *testing.T, path string, data any) {
	t.Helper()
	before, err := readJSON[any](path)
	must(t, err, save(path, data))
	after, err := readJSON[any](path)
	must(t, err)
	equal(t, filepath.Base(path)+" saved again", after, before)
}

func FuzzStoredFiles(f *testing.F) {
	for _, pattern := range []string{"*/*.json", "reviews/*/*/*.json"} {
		paths, err := filepath.Glob("testdata/format*/" + pattern)
		must(f, err)
		for _, path := range paths {
			content, err := os.ReadFile(path)
			must(f, err)
			f.Add(content)
		}
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		path := filepath.Join(t.TempDir(), "file.json")
		must(t, os.WriteFile(path, content, fileMode))
		if logins, err := load[Logins](path); err == nil {
			logins.dropUnused(time.Now())
		}
		_, keptErr := load[SessionRecord](path)
		_, draftsErr := load[[]TabDraft](path)
		review, err := load[sessions.Review](path)
		for _, err := range []error{keptErr, draftsErr, err} {
			if err != nil && !WasSetAside(err) {
				t.Fatalf("%v would not be set aside", err)
			}
		}
		if err != nil {
			return
		}
		// Whatever opens must be safe to use.
		if review.HasVerdict() {
			_, err = json.Marshal(review.Verdict(""))
		}
		review.Record("").Markdown()
		review.Leftovers()
		_, _ = review.Clone().TakeBack(), review.Clone().Ready("", 0)
		must(t, err, review.Check())
	})
}
