package client

// Chooses the page that an open shows: a URL, a path on the session's site or, given neither, the worktree's web
// server.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gloss/browser"
	"gloss/browser/redact"
	"gloss/httpapi"
	"gloss/sessions"
	"gloss/supervisor/discover"
	"gloss/supervisor/sandbox"
)

// ErrPathNeedsSession is wrapped by the error for a path that has no site to be resolved against.
var ErrPathNeedsSession = errors.New("is a path, and no session is running here to say which site it is on")

const giveAddress = "give the address, as in `gloss open localhost:3000`"

// Destination is the page that an open is to show.
type Destination struct {
	URL string

	raise    bool // the session is on that page already, and must not load it again
	warnings []string
}

// Resolve turns a typed address into a destination. A path such as /settings is resolved against the last site that
// loaded in the running session. "" means that session's page or, with no session, the worktree's web server. The
// session may belong to a parent directory, so Resolve also returns the session to open.
func (s Session) Resolve(ctx context.Context, typed string) (Session, Destination, error) {
	if typed != "" && !sessions.IsSitePath(typed) {
		url, err := sessions.NormalizeURL(typed)
		return s, Destination{URL: url}, err
	}
	s = s.nearest(Session.exists)
	var to Destination
	var err error
	switch exists := s.exists(); {
	case typed == "" && exists:
		to, err = s.currentPage(ctx)
	case typed == "" && s.hasPendingVerdict(): // A new session would discard the verdict.
		err = fmt.Errorf("the last session has ended, and %s. To start a new review without it, %s", verdictWaiting, giveAddress)
	case typed == "":
		to, err = s.findServer(ctx)
	case exists:
		to, err = s.resolvePath(ctx, typed)
	default:
		err = fmt.Errorf("%q %w: give a whole URL, such as localhost:3000/settings. "+
			"If it is a file or a folder, serve it (for example with `python3 -m http.server`) and open its http address", typed, ErrPathNeedsSession)
	}
	return s, to, err
}

func (s Session) health(ctx context.Context) (health httpapi.Health, err error) {
	err = s.callWithRetry(ctx, func(c httpapi.Client) (err error) {
		health, err = c.Health(ctx)
		return err
	})
	return health, err
}

func (s Session) resolvePath(ctx context.Context, path string) (Destination, error) {
	health, err := s.health(ctx)
	if err != nil {
		return Destination{}, err
	}
	url, err := sessions.ResolveURL(cmp.Or(health.LastOrigin, browser.OriginOf(health.URL)), path) // The rest of the address may be masked.
	return Destination{URL: url}, err
}

func (s Session) currentPage(ctx context.Context) (Destination, error) {
	if _, err := s.connect(); errors.Is(err, ErrNoSession) { // The session was interrupted, and the open resumes it.
		record, err := s.Home.ReadRecord(s.Who.ID())
		if err != nil {
			return s.findServer(ctx)
		}
		return Destination{URL: redact.URL(record.Page), raise: true}, nil
	}
	health, err := s.health(ctx)
	return Destination{URL: health.URL, raise: true}, err
}

// findServer looks for a web server on the machine that runs the command. Under `gloss attach` that is the project's
// machine.
func (s Session) findServer(ctx context.Context) (Destination, error) {
	if s.dirErr != nil {
		return Destination{}, s.dirErr
	}
	root, inGit := s.Who.WorkTree()
	root = cmp.Or(root, s.Who.Dir)
	if root == "/" || !inGit && isUserHome(root) { // Many unrelated programs run in these directories.
		return Destination{}, fmt.Errorf("%s is not a project, so Gloss does not look for a web server in it: name the project's directory, or %s", root, giveAddress)
	}
	supervisor, _ := s.Home.Supervisor()
	relay, _ := s.Home.Relay().Supervisor()
	servers, err := discover.Servers(ctx, root, supervisor.PID, relay.PID)
	if err != nil {
		return Destination{}, cmp.Or(sandbox.Check(s.Home), fmt.Errorf("cannot tell which servers are running (%w): %s", err, giveAddress))
	}
	to, err := chooseServer(root, servers)
	if err != nil {
		return to, cmp.Or(sandbox.Check(s.Home), err) // A sandbox hides the processes outside it.
	}
	return to, nil
}

func isUserHome(dir string) bool {
	userHome, _ := os.UserHomeDir() // On an error, the path is empty and matches no directory.
	resolved, err := filepath.EvalSymlinks(userHome)
	return err == nil && resolved == dir
}

// chooseServer chooses a server only if no other server is as likely to be the app.
func chooseServer(root string, servers []discover.Server) (to Destination, err error) {
	has := func(answers ...discover.Answer) bool {
		return slices.ContainsFunc(servers, func(server discover.Server) bool { return slices.Contains(answers, server.Answer) })
	}
	var candidates, others []string
	for _, server := range servers {
		described := fmt.Sprintf("%s (%s)", server.URL, server.Program)
		if folder, below := strings.CutPrefix(server.Dir, root+"/"); below {
			described = fmt.Sprintf("%s (%s, in %s)", server.URL, server.Program, folder)
		}
		switch answer := server.Answer; {
		case answer == discover.Page, answer == discover.ErrorPage, answer == discover.Text && !has(discover.Page):
			to.URL, candidates = server.URL, append(candidates, described)
		case answer == discover.NotFound && !has(discover.Page) && has(discover.ErrorPage, discover.Text):
			candidates = append(candidates, described+" has no page at /")
		case answer == discover.NotFound:
			others = append(others, described+" has no page at /")
		case answer == discover.Silent:
			others = append(others, described+" did not answer in time")
		case answer == discover.Data && !has(discover.Page):
			others = append(others, described+" answers with something other than a page")
		}
	}
	switch {
	case len(candidates) > 1:
		return Destination{}, fmt.Errorf("%d web servers are running in %s: choose one, as in `gloss open %s`%s", len(candidates), root, to.URL, indented(candidates))
	case len(candidates) == 0 && len(others) == 0:
		return Destination{}, fmt.Errorf("found no web server running in %s: start it, or %s", root, giveAddress)
	case len(candidates) == 0:
		return Destination{}, fmt.Errorf("found no web server with a page at / in %s: start it, or %s%s", root, giveAddress, indented(others))
	}
	for _, other := range others {
		to.warnings = append(to.warnings, other+"; if that is the app, give its address")
	}
	return to, nil
}

func indented(lines []string) string { return strings.Join(append([]string{""}, lines...), "\n  ") }
