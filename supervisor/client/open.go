package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"gloss/browser/locate"
	"gloss/httpapi"
	"gloss/sessions/home"
	"gloss/supervisor/launch"
	"gloss/supervisor/sandbox"
)

// desktopVariables let a supervisor that started with no desktop open a window on the caller's.
var desktopVariables = []string{"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS"}

const attachHint = "To review on another machine's desktop, run `gloss attach` there with this machine's name"

const verdictWaiting = "a verdict is waiting: run `gloss wait` to collect it"

// OpenOptions are the options of an open. A zero field leaves the session's setting unchanged.
type OpenOptions struct {
	Agent     string
	KeepLogin *bool
	Live      *bool
	// Client is the name of the MCP client, which the bar shows unless the session has been given an Agent.
	Client string
}

// AgentName normalizes and validates a name for [OpenOptions].
func AgentName(typed string) (string, error) {
	name := strings.Join(strings.Fields(typed), " ")
	if utf8.RuneCountInString(name) > httpapi.MaxAgentName {
		return "", fmt.Errorf("give the agent a name of %d characters at most", httpapi.MaxAgentName)
	}
	return name, nil
}

// OpenResult is the result of an open.
type OpenResult struct {
	httpapi.OpenResult
	// Warnings are messages for the user about an open that succeeded.
	Warnings []string
}

// Open shows a page, in the session's window if it has one. to comes from [Session.Resolve].
func (s Session) Open(ctx context.Context, to Destination, options OpenOptions) (OpenResult, error) {
	if s.dirErr != nil {
		return OpenResult{}, s.dirErr
	}
	// If a review is stored under another spelling of the directory, keep using that spelling.
	if running, ok := s.findSpelling(Session.exists); ok {
		s = running
	} else {
		s, _ = s.findSpelling(Session.hasReview)
	}
	const limit = 14500 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if s.opensOnDesktop() {
		return s.openOnDesktop(ctx, to, options)
	}

	// Navigating a window that is already open needs neither a browser nor a display.
	settings, cannotLaunch := LaunchFromEnv(s.Home)
	if _, err := s.connect(); cannotLaunch != nil && err != nil {
		if s.Home.WasAttached() { // The link may be about to come back.
			return s.openOnDesktop(ctx, to, options)
		}
		// A sandbox may be what hides the display.
		return OpenResult{}, cmp.Or(sandbox.Check(s.Home), fmt.Errorf("%w. %s", cannotLaunch, attachHint))
	}
	if err := s.Home.Prepare(); err != nil {
		return OpenResult{}, err
	}
	request, discard, err := s.Home.WriteRequest(home.OpenRequest{
		Identity: s.Who, URL: to.URL, Raise: to.raise, Launch: settings, Agent: options.Agent, Client: options.Client, KeepLogin: options.KeepLogin, Live: options.Live,
	})
	if err != nil {
		return OpenResult{}, fmt.Errorf("cannot write to GLOSS_HOME (%w): free some disk space, or run `gloss doctor`", err)
	}
	defer discard()

	opened, err := s.requestOpen(ctx, request)
	if cannotLaunch != nil && httpapi.Status(err) == http.StatusInternalServerError {
		err = cannotLaunch
	}
	if err != nil {
		return OpenResult{}, withNextStep(err)
	}
	_ = s.Home.RemoveDesktopSession(s.Who.ID()) // The latest review is here now. If this fails, export shows the previous one.
	return withLoadWarnings(to, opened, s.Home.TakeNotices(s.Who.ID())), nil
}

func withLoadWarnings(to Destination, opened httpapi.OpenResult, notices []string) OpenResult {
	url, warnings := to.URL, slices.Concat(notices, to.warnings)
	if opened.LoadError != "" {
		warnings = append(warnings, fmt.Sprintf("%s did not load (%s); the window will show it as soon as its server answers", url, opened.LoadError))
	}
	if opened.VerdictWaiting {
		warnings = append(warnings, verdictWaiting)
	}
	if opened.Loading {
		warnings = append(warnings, url+" is still loading; the bar will appear with it")
	}
	return OpenResult{opened, warnings}
}

// requestOpen sends the request, and tries again if the supervisor is stopping.
func (s Session) requestOpen(ctx context.Context, request string) (httpapi.OpenResult, error) {
	for ; ; time.Sleep(retryInterval) {
		supervisor, err := launch.EnsureCurrent(ctx, s.Home)
		if err != nil {
			return httpapi.OpenResult{}, err
		}
		opened, err := launch.Client(supervisor).Open(ctx, request)
		if !s.isTransient(err) || ctx.Err() != nil {
			return opened, err
		}
	}
}

// LaunchFromEnv returns the browser settings from this process's environment, or an error if no window could be opened.
func LaunchFromEnv(h home.Home) (home.Launch, error) {
	browsers, err := locate.Browsers(os.Getenv("GLOSS_CHROMIUM"), h.DownloadsDir())
	if err != nil {
		return home.Launch{}, err
	}
	settings := home.Launch{Browsers: browsers, Desktop: map[string]string{}}
	if value := os.Getenv("GLOSS_HEADLESS"); value != "" {
		if settings.Headless, err = ParseBool(value); err != nil {
			return home.Launch{}, fmt.Errorf("GLOSS_HEADLESS is %q: set it to 1, or unset it", value)
		}
	}
	if value := os.Getenv("GLOSS_CDP_PORT"); value != "" {
		port, err := strconv.ParseUint(value, 10, 16)
		if err != nil {
			return home.Launch{}, fmt.Errorf("GLOSS_CDP_PORT is %q: set it to a port number, or unset it", value)
		}
		settings.CDPPort = int(port)
	}
	for _, name := range desktopVariables {
		settings.Desktop[name] = os.Getenv(name)
	}
	if runtime.GOOS == "linux" && !settings.Headless && settings.Desktop["DISPLAY"] == "" && settings.Desktop["WAYLAND_DISPLAY"] == "" {
		return home.Launch{}, errors.New("no display: set DISPLAY or WAYLAND_DISPLAY to your desktop's, or GLOSS_HEADLESS=1 for no window")
	}
	return settings, nil
}
