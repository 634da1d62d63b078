//go:build !nobrowser

package harness_test

import (
	"os"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestMain(m *testing.M) { os.Exit(harness.Main(m)) }

// Tests that wait for something to be absent would always pass if the harness could find nothing.
func TestControlsListsOnlyTheBarsControls(t *testing.T) {
	site := harness.Serve(t, harness.Pages{"/": `<button>Outside</button><gloss-bar></gloss-bar><script>
		const root = document.querySelector('gloss-bar').attachShadow({mode: 'closed'});
		root.innerHTML = '<button disabled>Off</button><button hidden>Hidden</button><button aria-pressed=false>Select</button><iframe></iframe>';
		root.querySelector('[aria-pressed]').onclick = (e) => e.target.ariaPressed = e.isTrusted;
		root.querySelector('iframe').contentDocument.body.innerHTML = '<textarea aria-label="Add a general comment"></textarea> In a frame';
	</script>`}, harness.TLS())
	plain := harness.PlainBrowser(t).NewTab(t)
	plain.Do("Security.setIgnoreCertificateErrors", map[string]any{"ignore": true})
	plain.Navigate(site.URL)
	tab := harness.NewTab(t, plain)

	tab.Disabled("Off")
	tab.Lacks("button", "Hidden")
	tab.Lacks("button", "Outside")
	tab.Select()
	tab.Says("in a frame")
	tab.Draft("Größer\n二行目")
	tab.Holds(harness.GeneralBox, "Größer\n二行目")
}
