package cli

// Tests of how the commands read the files that an ended session left. No supervisor runs.

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"gloss/sessions"
	"gloss/sessions/home"
)

// project is a git work tree and the working directory, with a GLOSS_HOME of its own.
type project struct {
	t    *testing.T
	home home.Home
	who  home.Identity
}

func newProject(t *testing.T) project {
	h, dir := home.Home(t.TempDir()), filepath.Join(t.TempDir(), "app")
	t.Setenv("GLOSS_HOME", string(h))
	must(t, os.MkdirAll(filepath.Join(dir, ".git"), 0o700))
	t.Chdir(dir)
	who, err := home.Identify("", "")
	must(t, err)
	return project{t, h, who}
}

// enter makes a subdirectory the working directory.
func (p project) enter(name string) project {
	p.who.Dir = filepath.Join(p.who.Dir, name)
	must(p.t, os.Mkdir(p.who.Dir, 0o700))
	p.t.Chdir(p.who.Dir)
	return p
}

// store saves the project's next review, after a change to it.
func (p project) store(change func(*sessions.Review) error) sessions.Verdict {
	folder, review := p.home.NextReview(p.who.ID()), sessions.New(home.NewName(), 0)
	must(p.t, change(review), folder.Save(review))
	if !review.HasVerdict() {
		return sessions.Verdict{}
	}
	return review.Verdict(string(folder))
}

func (p project) storeEmpty() { p.store(func(*sessions.Review) error { return nil }) }

// leaveVerdict simulates a window that was closed after Submit.
func (p project) leaveVerdict(body string) {
	verdict := p.store(func(r *sessions.Review) error {
		must(p.t, r.Add(sessions.Comment{Body: body}))
		return r.Submit("http://localhost/", nil, 0)
	})
	must(p.t, p.home.SavePendingVerdict(p.who.ID(), verdict))
}

// markOpen makes the project's session one that has not ended.
func (p project) markOpen() { must(p.t, p.home.SaveRecord(home.SessionRecord{Identity: p.who})) }

type result struct {
	code           int
	stdout, stderr string
}

func gloss(args ...string) result {
	var stdout, stderr strings.Builder
	code := Run(args, strings.NewReader(""), &stdout, &stderr)
	return result{code, stdout.String(), stderr.String()}
}

// want checks the exit code, and that the command printed some text on either stream.
func (r result) want(t *testing.T, code int, text string) {
	t.Helper()
	if r.code != code || !strings.Contains(r.stdout+r.stderr, text) {
		t.Errorf("got %+v, want exit %d and %q", r, code, text)
	}
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestAVerdictThatCouldNotBePrintedIsStillThere(t *testing.T) {
	newProject(t).leaveVerdict("too pale")
	if code := Run([]string{"wait"}, nil, fullDisk{}, io.Discard); code != exitFailed {
		t.Errorf("printing to a full disk exited %d", code)
	}
	gloss("wait").want(t, 0, "too pale")
	gloss("wait").want(t, 1, "no Gloss session is running")
}

func TestARenamedFolderIsReachedByItsOldPath(t *testing.T) {
	p := newProject(t)
	p.leaveVerdict("too pale")
	link := filepath.Join(t.TempDir(), "link")
	must(t, p.home.StartKeepingLogins(p.who.Repository()), os.Symlink(filepath.Dir(p.who.Dir), link), os.Rename(p.who.Dir, p.who.Dir+"-new"))

	gloss("export").want(t, 1, "old path")
	gloss("open", "3000", "--dir", p.who.Dir).want(t, 1, "cannot find the session's directory")
	gloss("export", "--dir", p.who.Dir+"-typo").want(t, 1, "cannot find the session's directory")
	for _, old := range []string{p.who.Dir, "../app", link + "/app/"} {
		gloss("export", "--dir", old).want(t, 0, "too pale")
	}
	gloss("wait", "--dir", p.who.Dir).want(t, 0, "too pale")
	gloss("forget", "--dir", p.who.Dir).want(t, 0, "1 past review")
	if logins, _ := filepath.Glob(filepath.Join(string(p.home), "logins", "*")); len(logins) > 0 {
		t.Errorf("forget left %v", logins)
	}
}

func TestExportSkipsEmptyReviews(t *testing.T) {
	p := newProject(t)
	p.storeEmpty()
	gloss("export").want(t, 0, "with 0 rounds")

	p.leaveVerdict("worth keeping")
	p.storeEmpty()
	p.store(func(r *sessions.Review) error {
		r.Offer(sessions.Comment{Body: "handed on"})
		return nil
	})
	for _, text := range []string{"worth keeping", "handed on", "an earlier one"} {
		gloss("export").want(t, 0, text)
	}
	p.enter("src").storeEmpty()
	gloss("export").want(t, 0, "worth keeping")
	p.markOpen()
	gloss("export").want(t, 0, "worth keeping")
}

func TestExportNeverGivesAnEarlierApprovalForAnOpenReview(t *testing.T) {
	p := newProject(t)
	p.store(func(r *sessions.Review) error { return r.Approve("http://localhost/", nil, 0) })
	p.storeEmpty()
	gloss("export", "--format", "JSON").want(t, 0, `"approved": true`)
	p.markOpen()
	gloss("export", "--format", "json").want(t, 0, `"approved": false`)
}

func TestAParentSessionIsPreferredToAPendingVerdictInASubdirectory(t *testing.T) {
	parent := newProject(t)
	parent.markOpen()
	parent.enter("src").leaveVerdict("from the subdirectory")

	gloss("wait", "--timeout", "0").want(t, exitTimeout, "no verdict yet")
	gloss("close").want(t, 0, "Closed the Gloss session")
	gloss("wait").want(t, 0, "from the subdirectory")
}

// Symlinks simulate a case-insensitive file system.
func TestAReviewStoredUnderAnotherSpellingIsFound(t *testing.T) {
	p := newProject(t)
	stored := p.who.Dir
	p.who.Dir = filepath.Join(filepath.Dir(stored), "App")
	if _, err := os.Stat(p.who.Dir); err != nil {
		must(t, os.Symlink("app", p.who.Dir))
	}
	p.leaveVerdict("From before.")
	p.who.Dir = stored
	p.enter("src")
	for _, command := range []string{"export", "wait"} {
		if got := gloss(command); got.code != 0 || !strings.Contains(got.stdout, "From before.") {
			t.Errorf("%s gave %+v", command, got)
		}
	}
}
