package main

// The app that each session shows.

import (
	"fmt"
	"net/http"
	"strings"

	"gloss/cmd/internal/harness"
)

const listItems = 5

// Save makes two writes. A copy of the page has a recorded response for the second, but not for the first, whose address is random.
// The page then loads afterSave as an image, which a copy always gets from the server. Those requests show how often a copy has
// clicked Save.
const (
	writesPerSave = 2
	afterSave     = "/saved.png"
)

var page = `<style>li, p { width: 200px; padding: 20px } div { position: absolute; left: 500px; top: 150px }</style>
<ul>` + strings.Repeat("<li>An item", listItems) + `</ul><div><button id=save>Save</button><p id=notice hidden>Saved</p></div>
<script>save.onclick = async () => {
	notice.hidden = true;
	fetch('/api/log?word=' + Math.random().toString(26).replace(/[^a-z]/g, ''), {method: 'PUT'});
	await fetch('/api/save', {method: 'POST'});
	await new Promise((done) => Object.assign(new Image(), {onerror: done, src: '` + afterSave + `?' + Math.random()}));
	notice.hidden = false;
}</script>`

func openApp(machine *harness.World) *harness.Project {
	app := machine.Open(page)
	app.Site.Set(lookedAt, page)
	for _, path := range []string{"/data.txt", afterSave, "/api/log", "/api/save"} {
		app.Site.Set(path, "data")
	}
	return app
}

// hold makes the server delay a page until release is called. asked reports whether the page has been requested since.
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
