package main

// The app that each session shows.

import (
	"fmt"
	"net/http"
	"strings"

	"gloss/cmd/internal/harness"
)

const listItems = 5

var page = `<style>li { width: 200px; padding: 20px }</style><ul>` + strings.Repeat("<li>An item", listItems) + `</ul>`

func openApp(machine *harness.World) *harness.Project {
	app := machine.Open(page)
	app.Site.Set(lookedAt, page)
	app.Site.Set("/data.txt", "data")
	return app
}

// hold makes the server keep a page back until release. asked reports whether it has been asked for since.
func (s *session) hold(path string) (asked func() bool, release func()) {
	released, before := make(chan struct{}), s.Site.Hits(path)
	s.Site.Handle(path, func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-released:
			fmt.Fprint(w, "<!doctype html>"+page)
		case <-r.Context().Done():
		}
	})
	return func() bool { return s.Site.Hits(path) > before }, func() { close(released) }
}
