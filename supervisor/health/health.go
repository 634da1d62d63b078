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
	"gloss/browser/redact"
	"gloss/sessions"
)

// WithHealth is a page's problems with those that only its health tells of: they go first.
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
	}
	if compile := health.Compile; compile != nil {
		add(compile.Kind, compile.Text, compile.URL)
	}
	return list
}

// Broken says how the page at address is broken, or "" if it is not. Errors whose keys are in old do not count.
func Broken(address string, health browser.Health, list []sessions.Problem, old []string) string {
	page, status := redact.URL(address), sessions.Problem{Kind: problems.Request, Text: statusText(health.Status), URL: redact.URL(address)}
	switch fresh := sessions.NewErrors(list, old); {
	case health.LoadError != "":
		return fmt.Sprintf("%s did not load: %s", page, health.LoadError)
	case health.Compile != nil:
		return fmt.Sprintf("%s shows its dev server's error: %s", page, health.Compile.Text)
	case health.Status >= http.StatusBadRequest && !slices.Contains(old, status.ErrorKey()):
		return fmt.Sprintf("%s did not load: %s", page, status.Text)
	case len(fresh) == 1:
		return fmt.Sprintf("%s has a new error: %s", page, describe(fresh[0]))
	case len(fresh) > 1:
		return fmt.Sprintf("%s has %d new errors. The first: %s", page, len(fresh), describe(fresh[0]))
	}
	return ""
}

var mediaFile = regexp.MustCompile(`(?i)\.(?:png|jpe?g|gif|webp|avif|svg|ico|woff2?|ttf|otf|mp[34]|webm)(?:$|[?#])`)

// IsFailedMedia reports whether a problem is only that a picture, a font or their like did not load.
func IsFailedMedia(p sessions.Problem) bool {
	return p.Kind == problems.Request && mediaFile.MatchString(p.URL)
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

// WithReported is a list of problems with one that the browser has reported.
func WithReported(list []sessions.Problem, problem problems.Problem) []sessions.Problem {
	if problem.CutOff {
		return sessions.WithNotice(list, problem.Kind, problem.Text)
	}
	return sessions.WithProblem(list, problem.Kind, problem.Text, problem.URL)
}
