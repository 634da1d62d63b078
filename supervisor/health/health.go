// Package health judges whether a page is broken, in a copy or in the reviewer's tab.
package health

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gloss/browser"
	"gloss/browser/problems"
	"gloss/browser/recording"
	"gloss/browser/redact"
	"gloss/sessions"
)

// WithHealth puts the problems that only the health check found at the front of a page's problems.
func WithHealth(list []sessions.Problem, address string, health browser.Health) []sessions.Problem {
	add := func(kind, text, url string) {
		added := sessions.Problem{Kind: kind, Text: text, URL: url, Count: 1}
		if !slices.ContainsFunc(list, func(p sessions.Problem) bool { return p.ErrorKey() == added.ErrorKey() }) {
			list = slices.Concat([]sessions.Problem{added}, list[:min(len(list), sessions.MaxProblems-1)])
		}
	}
	switch {
	case health.LoadError != "":
		add(problems.Request, health.LoadError, redact.URL(address))
	case health.Status >= http.StatusBadRequest:
		add(problems.Request, statusText(health.Status), redact.URL(address))
		if cause := health.Cause; cause != nil {
			add(cause.Kind, cause.Text, cause.URL)
		}
	}
	if compile := health.Compile; compile != nil {
		add(compile.Kind, compile.Text, compile.URL)
	}
	return list
}

// Broken says how the page at address is broken, or "" if it is not. Errors whose keys are in old do not count.
func Broken(address string, health browser.Health, list []sessions.Problem, old []string) string {
	page, status := redact.URL(address), sessions.Problem{Kind: problems.Request, Text: statusText(health.Status), URL: redact.URL(address)}
	isLoginLapsed := health.Status == http.StatusUnauthorized || health.Status == http.StatusForbidden
	isOldStatus := health.Status >= http.StatusBadRequest && slices.Contains(old, status.ErrorKey())
	logged := slices.IndexFunc(list, func(p sessions.Problem) bool { return p.Kind == problems.Console && p.URL != "" })
	switch fresh := Breaking(address, list, old); {
	case isLoginLapsed:
		return ""
	case health.LoadError != "":
		return fmt.Sprintf("%s did not load: %s", page, health.LoadError)
	case health.Compile != nil:
		return fmt.Sprintf("%s shows its dev server's error: %s", page, health.Compile.Text)
	case health.Status >= http.StatusBadRequest && !isOldStatus:
		if health.Cause != nil {
			return fmt.Sprintf("%s did not load: %s: %s", page, status.Text, health.Cause.Text)
		}
		return fmt.Sprintf("%s did not load: %s", page, status.Text)
	case len(fresh) == 1:
		return fmt.Sprintf("%s has a new error: %s", page, describe(fresh[0]))
	case len(fresh) > 1:
		return fmt.Sprintf("%s has %d new errors. The first: %s", page, len(fresh), describe(fresh[0]))
	case health.Blank && logged >= 0:
		return fmt.Sprintf("%s is blank after an error: %s", page, list[logged].Text)
	}
	return ""
}

var (
	codeFile      = regexp.MustCompile(`(?i)\.(?:[cm]?[jt]sx?|vue|svelte|css)(?:$|[?#])`)
	serverFailure = regexp.MustCompile(`\b5\d\d\b`)
)

// Breaking returns the new problems that come from the page's own site: an uncaught exception, a script or style sheet
// that did not load, or a server error. Third-party problems and other failed requests do not count.
func Breaking(address string, list []sessions.Problem, old []string) []sessions.Problem {
	return slices.DeleteFunc(sessions.NewErrors(list, old), func(p sessions.Problem) bool {
		isOwn := !strings.HasPrefix(p.URL, "http") || recording.IsSameSite(p.URL, address)
		return !isOwn || p.Kind == problems.Request && !codeFile.MatchString(p.URL) && !serverFailure.MatchString(p.Text)
	})
}

func describe(p sessions.Problem) string {
	if p.Kind == problems.Request {
		return p.Text + " for " + p.URL
	}
	return p.Text
}

func statusText(status int) string {
	return strings.TrimSpace(strconv.Itoa(status) + " " + http.StatusText(status))
}

// WithReported adds a problem that the browser has reported to a list.
func WithReported(list []sessions.Problem, problem problems.Problem) []sessions.Problem {
	if problem.CutOff {
		return sessions.WithNotice(list, problem.Kind, problem.Text)
	}
	return sessions.WithProblem(list, problem.Kind, problem.Text, problem.URL)
}
