package revisit

// The description of a page that the agent receives.

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"gloss/browser/problems"
	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/supervisor/health"
)

// View is one page in one state.
type View struct {
	URL    string
	Status int
	View   sessions.View
	// Broken says how the page is broken, or is "".
	Broken     string
	Problems   []sessions.Problem
	Screenshot string
	// Recorded says that recorded responses were used in place of the app's own server.
	Recorded bool

	// unusable says that the page did not load or compile, or has an error status that no login would change.
	unusable bool
	// failedToLoad says that the browser shows its error page, or that the page has crashed.
	failedToLoad bool
	blank        bool
}

// describe returns the page's current state, without a picture. It works even after the visit has timed out.
// Errors whose keys are in old do not count as breaking the page.
func (v *visit) describe(shown sessions.View, old []string) View {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(v.ctx), time.Second)
	defer cancel()
	state, address := v.copy.Health(ctx), cmp.Or(v.copy.URL(), v.way.page)
	if v.tooSlow {
		state.LoadError = "it took more than " + loadLimit.String()
	}
	var list []sessions.Problem
	for _, problem := range v.copy.Problems() {
		list = health.WithReported(list, problem)
	}
	return View{
		URL: redact.URL(address), Status: state.Status, View: shown, Recorded: v.copy.Recorded(),
		Broken: health.Broken(address, state, list, old), Problems: health.WithHealth(list, address, state),
		blank: state.Blank, failedToLoad: state.LoadError != "", unusable: !v.loaded || state.LoadError != "" || state.Compile != nil || state.Status >= http.StatusNotFound,
	}
}

// refusesLogin reports whether the page or one of its requests got status 401 or 403. It ignores the problems listed in normal.
func (v View) refusesLogin(normal ...sessions.Problem) bool {
	return slices.ContainsFunc(sessions.NewErrors(v.Problems, sessions.ErrorKeys(normal)), func(p sessions.Problem) bool {
		return p.Kind == problems.Request && (strings.Contains(p.Text, "401") || strings.Contains(p.Text, "403"))
	})
}
