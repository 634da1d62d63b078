package session

// These tests run a real session, on a real disk, against a fake browser and a fake clock.

import (
	"errors"
	"net/http"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"

	"gloss/bar"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/window/windowtest"
	"gloss/supervisor/workspace"
)

const page = "http://localhost:3000/"

// fixture is a project with a session. Its agent's calls are those of the HTTP API.
type fixture struct {
	agent
	t        *testing.T
	browsers *windowtest.Browsers
	shared   *Shared
	request  home.OpenRequest
}

// withSession runs test once the window is open on page.
func withSession(t *testing.T, test func(*testing.T, *fixture)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{t: t, browsers: &windowtest.Browsers{}, request: home.OpenRequest{Identity: home.Identity{Dir: t.TempDir()}, URL: page}}
		f.shared = &Shared{
			Home: home.Home(t.TempDir()), Browsers: f.browsers, Workspace: workspace.Local,
			Listen:      func(int) (Server, error) { return noServer{}, nil },
			HomeDeleted: func() bool { return false },
			All:         func() []*Session { return nil },
		}
		f.start()
		defer f.shared.Tasks.Wait()
		defer func() { f.session.Suspend() }()
		test(t, f)
	})
}

func (f *fixture) start() {
	f.t.Helper()
	var err error
	f.session, err = Start(f.shared, f.request)
	must(f.t, err)
	_, err = f.session.Open(f.t.Context(), f.request)
	must(f.t, err)
}

// reopen closes the window as the reviewer would, and starts the next session.
func (f *fixture) reopen() {
	f.tab().Close()
	<-f.session.Stopped()
	f.start()
}

// tab returns the window's first tab, once the session is idle.
func (f *fixture) tab() *windowtest.Tab {
	synctest.Wait()
	return f.browsers.Latest().First
}

func (f *fixture) bar() *windowtest.Bar { return f.tab().Bar() }

func (f *fixture) ask(request string, params any) {
	f.t.Helper()
	must(f.t, f.bar().Ask(request, params))
}

func (f *fixture) save(note sessions.Note) {
	f.t.Helper()
	f.ask("save", bar.SaveRequest{Note: note})
}

func (f *fixture) typeIn(notes ...sessions.Note) {
	f.t.Helper()
	f.ask("draft", draftOf(notes...))
}

func draftOf(notes ...sessions.Note) bar.DraftRequest {
	return bar.DraftRequest{Draft: sessions.Draft{Notes: notes}}
}

// pick picks an element, and gives the note that goes with it.
func (f *fixture) pick(key, body string) sessions.Note {
	f.t.Helper()
	f.ask("capturePick", bar.CapturePickRequest{Picked: bar.Picked{Key: key, Box: windowtest.Element}, Viewport: windowtest.Viewport})
	return sessions.Note{Key: key, Body: body, Pin: &sessions.NotePin{URL: f.tab().URL(), Selector: "h1", Viewport: windowtest.Viewport}}
}

func (f *fixture) submit(body string) {
	f.t.Helper()
	f.ask("submit", bar.SubmitRequest{Round: f.Health().Round, Notes: []sessions.Note{{Key: body, Body: body}}})
}

func (f *fixture) wait() sessions.Verdict {
	f.t.Helper()
	verdict, err := f.Verdict(f.t.Context())
	must(f.t, err)
	return verdict
}

func (f *fixture) bodies() (all []string) {
	for _, c := range f.session.review.Review().Comments {
		all = append(all, c.Body)
	}
	return all
}

// breakDisk makes every write to the review's folder fail until mend is called.
func (f *fixture) breakDisk() (mend func()) {
	folder := string(f.session.review.Snapshot().Folder)
	must(f.t, os.Rename(folder, folder+".away"), os.WriteFile(folder, nil, 0o600))
	return func() { must(f.t, os.Remove(folder), os.Rename(folder+".away", folder)) }
}

type noServer struct{}

func (noServer) Port() int          { return 1 }
func (noServer) Serve(http.Handler) {}
func (noServer) StopListening()     {}
func (noServer) Close()             {}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func fails(t *testing.T, what string, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("%s gave %v; want an error with %q", what, err, words)
	}
}
