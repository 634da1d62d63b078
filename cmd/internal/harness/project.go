package harness

import (
	"crypto/sha1"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Project is a working directory and a session name: where an agent runs gloss.
type Project struct {
	World  *World
	Dir    string
	Name   string
	Site   *Site  // set by World.Open
	URL    string // what Open opened last
	Opened Result // the result of that open
	Tab    *Tab   // the reviewer's tab; a test may replace it

	t     T
	env   []string
	input string
}

// Open serves one page of HTML, and opens a session on it in a [Shared] world.
func Open(t T, html string, options ...SiteOption) *Project {
	t.Helper()
	return Shared(t).Open(html, options...)
}

// Open serves one page of HTML, opens a new project's session on it, and waits for its bar.
func (w *World) Open(html string, options ...SiteOption) *Project {
	w.t.Helper()
	site := Serve(w.t, Pages{"/": html}, options...)
	project := w.OpenURL(site.URL + "/")
	project.Site = site
	return project
}

// OpenURL opens a new project's session on a URL, and waits for its bar.
func (w *World) OpenURL(url string) *Project {
	w.t.Helper()
	project := w.Project()
	project.Open(url)
	return project
}

// Project makes a git work tree, with a space and an accent in its name, and no session yet.
func (w *World) Project() *Project {
	w.t.Helper()
	dir, err := os.MkdirTemp(w.Root, "app é ")
	Must(w.t, err)
	w.Git(dir, "init", "--quiet", "--initial-branch=main", "--template=")
	return w.ProjectAt(dir, "")
}

// ProjectAt is the project of a directory and a name. Its session is closed when the test ends.
func (w *World) ProjectAt(dir, name string) *Project {
	w.t.Helper()
	dir, err := filepath.EvalSymlinks(dir)
	Must(w.t, err)
	p := &Project{World: w, Dir: dir, Name: name, t: w.t}
	w.t.Cleanup(func() {
		if t, ok := w.t.(interface{ Failed() bool }); ok && t.Failed() {
			p.printLogTail()
		}
		if _, err := p.TryStateFile(); err == nil {
			_, _ = p.TryAPI("POST", "/api/close", nil) // Its supervisor may be dead.
		}
	})
	return p
}

// Git runs git in a directory, whatever the user's own settings.
func (w *World) Git(dir string, args ...string) {
	w.t.Helper()
	git := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@localhost"}, args...)...)
	git.Dir, git.Env = dir, append(slices.Clip(w.Env), "GIT_CONFIG_GLOBAL="+os.DevNull)
	if output, err := git.CombinedOutput(); err != nil {
		w.t.Fatalf("%s: %v: %s", git, err, output)
	}
}

// ID is the id of the project's session.
func (p *Project) ID() string {
	return fmt.Sprintf("%x", sha1.Sum([]byte(p.Dir+"\x00"+p.Name)))[:16]
}

// StatePath is where the session's state file is, while there is a session.
func (p *Project) StatePath() string { return filepath.Join(p.World.Home, "sessions", p.ID()+".json") }

// LogPath is where the session's log is.
func (p *Project) LogPath() string { return filepath.Join(p.World.Home, "logs", p.ID()+".log") }

// AwaitBaselines waits until the session's log says that these comments' baselines have been taken.
func (p *Project) AwaitBaselines(ids ...string) {
	p.t.Helper()
	Until(p.t, "the baselines", func() bool {
		log, _ := os.ReadFile(p.LogPath()) // A missing log means no baselines yet.
		return !slices.ContainsFunc(ids, func(id string) bool { return !strings.Contains(string(log), `"comment":"`+id+`","taken":true`) })
	})
}

func (p *Project) printLogTail() {
	path := p.LogPath()
	// A session from another machine logs on the desktop, in a file whose name starts with the machine's id.
	if remote, _ := filepath.Glob(filepath.Join(p.World.Root, "home", "logs", "*-"+p.ID()+".log")); len(remote) > 0 {
		path = remote[0]
	}
	if log, err := os.ReadFile(path); err == nil {
		lines := strings.SplitAfter(string(log), "\n")
		p.t.Logf("the end of the session's log:\n%s", strings.Join(lines[max(0, len(lines)-20):], ""))
	}
}

// With returns the same project, bound to another test such as a subtest.
func (p *Project) With(t T) *Project {
	other := *p
	other.t, other.World = t, p.World.With(t)
	if p.Tab != nil {
		other.Tab = p.Tab.With(t)
	}
	return &other
}

// Open runs gloss open, and waits for the bar.
func (p *Project) Open(url string, flags ...string) {
	p.t.Helper()
	p.URL = url
	p.Opened = p.Gloss(append([]string{"open", url}, flags...)...).Exits(0)
	p.FindTab()
}

// FindTab sets Tab to the tab at URL, once it has its bar. Call it after the window has been replaced.
func (p *Project) FindTab() {
	p.t.Helper()
	p.Tab = p.World.Tab(p.URL)
}

// Ended waits until the session has ended.
func (p *Project) Ended() {
	p.t.Helper()
	Until(p.t, "the session to end", func() bool {
		_, err := os.Stat(p.StatePath())
		return os.IsNotExist(err)
	})
}
