package home

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"

	"gloss/sessions"
)

// Each folder in testdata holds the files that a real session left, and what `gloss export` printed for them. Never
// edit them. format1 was written by commit 2b59f41.
func TestAHomeOfEachFormatOpensWhole(t *testing.T) {
	for format := 1; format <= reviewFormat; format++ {
		t.Run(fmt.Sprint("format ", format), func(t *testing.T) { opensWhole(t, fmt.Sprint("testdata/format", format)) })
	}
}

func opensWhole(t *testing.T, folder string) {
	h := Home(t.TempDir())
	must(t, os.CopyFS(string(h), os.DirFS(folder)))

	kept, err := h.ReadRecord(app.ID())
	must(t, err)
	equal(t, "the session", []any{kept.Page, kept.Agent, kept.Hosts, kept.Launch.Browsers},
		[]any{"http://localhost:4411/", "Codex", []string{"localhost"}, []string{"/home/u/chromium"}})

	stored, err := h.OpenLatestReview(app.ID())
	must(t, err)
	exportsAsItDid(t, h, stored.Review)
	equal(t, "the anchor and the draft", []any{len(stored.Review.Comments[0].Pin.Anchor) > 0, stored.Drafts[0].All()[0].Body}, []any{true, "Half typed"})
	for _, name := range stored.Review.Files() {
		_, err := stored.Folder.ReadFile(name)
		must(t, err)
	}
	must(t, stored.Folder.Save(stored.Review))
	upgraded, err := stored.Folder.Read()
	must(t, err)
	exportsAsItDid(t, h, upgraded)

	// Not ReadLogins, which would find them too old.
	loginsPath := h.path("logins", entries(h.path("logins"))[0].Name())
	logins, err := load[Logins](loginsPath)
	must(t, err)
	equal(t, "the login", logins.Hosts["localhost"].Storage["http://localhost:4411"], map[string]string{"user": "u7"})

	verdict, ok := collectPendingVerdict(t, h)
	equal(t, "the verdict", []any{ok, verdict.Round, len(verdict.Comments), len(verdict.Problems)}, []any{true, 2, 1, 1})

	savesAsItWas(t, h.recordPath(app.ID()), kept)
	savesAsItWas(t, stored.Folder.draftsPath(), stored.Drafts)
	savesAsItWas(t, loginsPath, logins)
}

// exportsAsItDid fails if any value in the saved export is now missing or different. New keys are allowed.
func exportsAsItDid(t *testing.T, h Home, review *sessions.Review) {
	t.Helper()
	then, err := readJSON[any](h.path("export.json"))
	must(t, err)
	printed, err := json.Marshal(review.Record("/home/u/.gloss/reviews/" + app.ID() + "/1"))
	var now any
	must(t, err, json.Unmarshal(printed, &now))
	equal(t, "the export", withKeysOf(then, now), then)
}

func withKeysOf(pattern, value any) any {
	switch value := value.(type) {
	case map[string]any:
		kept, _ := pattern.(map[string]any)
		maps.DeleteFunc(value, func(key string, _ any) bool { _, ok := kept[key]; return !ok })
		for key := range value {
			withKeysOf(kept[key], value[key])
		}
	case []any:
		items, _ := pattern.([]any)
		for i := range min(len(items), len(value)) {
			withKeysOf(items[i], value[i])
		}
	}
	return value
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
