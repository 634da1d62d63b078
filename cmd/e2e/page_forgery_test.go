package e2e

import (
	"fmt"
	"net/http/httputil"
	"net/url"
	"slices"
	"testing"
	"time"

	"gloss/cmd/internal/harness"
)

func TestThePageCannotSpeakForTheReviewer(t *testing.T) {
	t.Parallel()
	// The page defines our element first, and keeps every root and key that it can get at.
	app := harness.Open(t, `<script>
		stolen = [];
		customElements.define('gloss-bar', class extends HTMLElement {
			constructor() { super(); const internals = this.attachInternals(); stolen.push(() => internals.shadowRoot) }
		});
		const attach = Element.prototype.attachShadow;
		Element.prototype.attachShadow = function (init) { const root = attach.call(this, init); stolen.push(() => root); return root };
		heard = '';
		for (const type of ['keydown', 'beforeinput', 'input']) addEventListener(type, (e) => heard += e.key ?? e.data, true);
	</script>`+ordersPage)
	tab := app.Tab

	var ours, usual []string
	tab.EvalInto("Object.getOwnPropertyNames(window)", &ours)
	harness.PlainTab(t, app.URL, 1280, 800).EvalInto("Object.getOwnPropertyNames(window)", &usual)
	wantSame(t, "the globals that Gloss adds", slices.DeleteFunc(ours, func(name string) bool { return slices.Contains(usual, name) }), []string{})
	wantSame(t, "a root within reach", tab.Eval("!!document.querySelector('gloss-bar').shadowRoot || stolen.some((root) => root())"), false)

	forge := func(button string) {
		at := tab.Settled("button", button, 0).Centre()
		tab.Hover(at)
		time.Sleep(harness.Dwell) // So that a real click would be accepted.
		tab.Run(fmt.Sprintf(`{
			document.execCommand('insertText', false, ' and the page');
			const host = document.querySelector('gloss-bar'), how = {bubbles: true, composed: true, clientX: %v, clientY: %v};
			for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) host.dispatchEvent(new PointerEvent(type, how));
			for (const ctrlKey of [false, true]) host.dispatchEvent(new KeyboardEvent('keydown', {...how, key: 'Enter', ctrlKey}));
			host.click();
		}`, at.X, at.Y))
	}
	forge("Approve")
	tab.Draft("Mine.")
	forge("Submit")

	// A tab's requests are handled in order, so whatever was forged has been by the time that this is stored.
	tab.Key("Enter")
	app.Stored("Mine.")
	state := app.State()
	wantBodies(t, state.Comments, "Mine.")
	wantSame(t, "the phase", state.Phase, "reviewing")
	wantSame(t, "the keys that the page heard", tab.Eval("heard.replaceAll('Enter', '')"), "")
}

// A direct call would stop at the browser's preflight, whatever Gloss did. A dev server's proxy needs none.
func TestAPageThatHasTheTokenIsRefusedForItsOrigin(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	file := app.StateFile()
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: fmt.Sprint("127.0.0.1:", file.Port)})
	status := func(method, path string) (status int) {
		app.Site.Handle(path, proxy.ServeHTTP)
		app.Tab.EvalInto(fmt.Sprintf(`fetch(%q, {method: %q, headers: {authorization: 'Bearer %s'}}).then((response) => response.status)`,
			path, method, file.Token), &status)
		return status
	}

	// The browser sends no Origin with a GET to the page's own server, so this shows that the proxy and the token work.
	wantSame(t, "the status of a call with no Origin", status("GET", "/api/health"), 200)
	wantSame(t, "the status of a call with an Origin", status("POST", "/api/close"), 403)
	wantSame(t, "running", app.Status().Running, true)
}
