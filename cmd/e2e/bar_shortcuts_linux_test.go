package e2e

import (
	"net/http"
	"testing"

	"gloss/cmd/internal/harness"
)

// Keys sent over DevTools bypass the browser's own shortcuts, which could take ours.
func TestTheBarsShortcutsOnARealKeyboard(t *testing.T) {
	t.Parallel()
	desktop := harness.NewDesktop(t)
	app := harness.Private(t, desktop.Env()...).Open(barPage)
	tab := app.Tab
	desktop.Click(tab, tab.Box("#first").Centre())

	desktop.Key("alt+shift+g")
	barFocusOn(tab, "textbox", harness.GeneralBox)
	desktop.Type("Typed")
	desktop.Key("alt+shift+s")
	tab.Says("200 × 60")
	desktop.Key("Return")
	barFocusOn(tab, "textbox", harness.PinBox)
	desktop.Type("Pinned")
	tab.Holds(harness.PinBox, "Pinned")

	before := tab.Eval("performance.timeOrigin")
	desktop.Key("ctrl+r")
	harness.Until(t, "the browser to reload the page", func() bool {
		var now float64
		return tab.TryEval("performance.timeOrigin", &now) == nil && now != before
	})
	barFocusOn(tab, "textbox", harness.PinBox)
	desktop.Type(" too")
	desktop.Key("Return")
	wantSame(t, "the element", app.Stored("Pinned too").Pin.Selector, "#first")
	tab.Holds(harness.GeneralBox, "Typed")
}

// Chromium drops a real keyboard's keys at moments when it still delivers those sent over DevTools.
func TestKeysTypedWhileAReloadedPagesScriptRunsAreKept(t *testing.T) {
	t.Parallel()
	desktop := harness.NewDesktop(t)
	app := harness.Private(t, desktop.Env()...).Open(barPage)
	tab := app.Tab
	running, typed := make(chan struct{}, 1), make(chan struct{})
	app.Site.Handle("/hold", func(_ http.ResponseWriter, r *http.Request) {
		running <- struct{}{}
		select {
		case <-typed:
		case <-r.Context().Done():
		}
	})
	app.Site.Set("/", barHotkeys+`<script>const hold = new XMLHttpRequest; hold.open('GET', '/hold', false); hold.send()</script>`)
	desktop.Click(tab, tab.Box("#first").Centre())
	desktop.Key("alt+shift+g")
	barFocusOn(tab, "textbox", harness.GeneralBox)
	desktop.Type("before")
	tab.Holds(harness.GeneralBox, "before")

	tab.Run("setTimeout(() => location.reload())")
	harness.Until(t, "the page's script to run", func() bool { return len(running) > 0 })
	desktop.Type(" during")
	desktop.Key("Return")
	close(typed)
	app.Stored("before during")
	wantSame(t, "what the page heard", tab.Eval("heard"), "")
}
