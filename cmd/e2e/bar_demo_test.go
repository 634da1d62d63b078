package e2e

import (
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
	"gloss/cmd/storefront/shop"
)

// barDemo gives a plain tab, and a function that shows the demo in it with some flags.
func barDemo(t *testing.T) (*harness.Tab, func(tab *harness.Tab, flags string)) {
	server := httptest.NewServer(shop.Handler(filepath.Join(harness.Checkout(t), "bar")))
	t.Cleanup(server.Close)
	return harness.NewTab(t, harness.PlainBrowser(t).NewTab(t)), func(tab *harness.Tab, flags string) {
		tab.Navigate(server.URL + "/?gloss&" + flags)
	}
}

func TestEveryStateOfTheDemoShowsAndPassesAxe(t *testing.T) {
	t.Parallel()
	axe, err := os.ReadFile(filepath.Join(harness.Checkout(t), "bar", "node_modules", "axe-core", "axe.min.js"))
	if err != nil {
		t.Fatalf("%v; run make test, which installs it", err)
	}
	source, err := json.Marshal(string(axe))
	harness.Must(t, err)
	tab, show := barDemo(t)
	// axe cannot see into a closed root. The demo's bar runs in the page's world, where the root can be left open.
	tab.Do("Page.enable", nil)
	tab.Do("Page.addScriptToEvaluateOnNewDocument", browsertest.Params{"source": `{
		const attach = Element.prototype.attachShadow
		Element.prototype.attachShadow = function () { return attach.call(this, {mode: 'open'}) }
	}`})
	runAxe := func(tab *harness.Tab) (violations []string) {
		tab.EvalInto(fmt.Sprintf(`(async source => {
			const bar = document.querySelector('gloss-bar')
			for (const view of [window, ...[...bar.shadowRoot.querySelectorAll('iframe')].map(frame => frame.contentWindow)]) view.eval(source)
			// axe measures contrast only inside the body, and the bar is beside it.
			Object.defineProperty(document, 'body', {value: bar})
			const {violations} = await axe.run(document, {resultTypes: ['violations']})
			return violations.flatMap(({id, nodes}) => nodes.filter(node => node.target.flat()[0] == 'gloss-bar')
				.map(node => id + ': ' + node.html + '\n' + node.failureSummary))
		})(%s)`, source), &violations)
		return violations
	}

	t.Run("axe finds faults planted in the bar and in its text box's frame", func(t *testing.T) {
		tab := tab.With(t)
		show(tab, "text=Hello") // An empty box has no frame.
		tab.Holds(harness.GeneralBox, "Hello")
		tab.Run(`{
			const root = document.querySelector('gloss-bar').shadowRoot
			root.querySelector('[role=toolbar]').insertAdjacentHTML('beforeend', '<button></button><span style="color:#333;background:#222">Faint</span>')
			for (const frame of root.querySelectorAll('iframe')) frame.contentDocument.body.insertAdjacentHTML('beforeend', '<input>')
		}`)
		wantWords(t, "axe's report", strings.Join(runAxe(tab), "\n"), "button-name: <button>", "color-contrast: <span", "label: <input>")
	})

	const desktop, phone = 1280, 390
	const answered = "sent=3&pins=3&replies&"
	for _, state := range []struct {
		width       int
		flags, says string
	}{
		{desktop, "seed=2&sent=4&pins=5&replies&images&gone=3&list&summary=All+done", "looks unchanged"},
		{desktop, "pick=2&text=Hello&restore=3", "Restore 3 comments"},
		{desktop, "pick=2&also=2", "3 elements"},
		{desktop, "seed=2&confirm&error=Refused", "Approve and discard 2 unsent comments?"},
		{desktop, "phase=working&msg=On+it&agent=Codex&overdue&menu&others", "Codex is working: On it"},
		{desktop, "sent=3&pins=3&replies&compare=3", "3 of 3"},
		{desktop, "sent=1&pins=1&replies&hover=1&problems&read-problems", "It now has the accent colour."},
		{desktop, "pins=2&missing=1&list&text=Hello&disk-full&not-reloaded", "would send its form again"},
		{desktop, "phase=approved&shortcuts&lost", "lost its session"},
		{desktop, answered + "list&thread=1&steps=1&view=2&no-reply=2&several=3&reply=3", "No reply"},
		{desktop, answered + "compare=1&several=1&broken", "margin-top"},
		{desktop, answered + "compare=1&after=unreached&reply=1&steps", "could not be repeated"},
		{desktop, answered + "compare=elsewhere&elsewhere", "No comment asked for these"},
		{desktop, answered + "compare=1&after=recorded", "a fix on the server would not show"},
		{phone, answered + "compare=1&after=recorded", "Gloss cannot tell whether this changed: it looks different"},
		{desktop, "sent=4&pins=3&replies&compare=4&after=unreached&elsewhere", "General"},
		{phone, answered + "compare=1", "the row’s padding 24px 8px"},
		{phone, answered + "after=unreached&broken&confirm", "1 fix has no After picture"},
		{phone, answered + "on-page=1", "Next"},
		{desktop, "pins=1&guide=prompting", "To see comment 1, click"},
		{desktop, "pins=1&guide=lost", "Gloss cannot show comment 1"},
		{phone, "pins=1&guide=asking", "may be lost if you leave"},
		{phone, answered + "compare=1&after=gone", "Gone from here"},
		{phone, answered + "list&after=coming&text=Hello&steps", "On its way"},
		{phone, answered + "list&resolved=2&broken", "Resolved (2)"},
		{phone, answered + "reply=3&after=tight", "You can paste a picture"},
		{phone, "phase=submitted&problems&list", "Sent round 1, waiting for Claude"},
		{phone, "summary=All+done&read-summary&select", "From the agent"},
		{phone, "folded&pins=1&pick=2&text=Later&aside&list", "Later"},
	} {
		t.Run(fmt.Sprint(state.width, " ", state.flags), func(t *testing.T) {
			tab := tab.With(t)
			tab.Resize(state.width, 800)
			show(tab, state.flags)
			tab.Says(state.says)
			if violations := runAxe(tab); len(violations) > 0 {
				t.Error(strings.Join(violations, "\n"))
			}
		})
	}
}

func TestALongListRebuildsOnlyTheRowsThatChange(t *testing.T) {
	t.Parallel()
	tab, show := barDemo(t)
	show(tab, "seed=1&sent=300&pins=50")
	tab.Lacks("button", "Not fixed")
	tab.Press("Comments (1)")
	before := tab.Find("button", "Not fixed")
	tab.Press("Delete comment")
	tab.Find("button", "Comments (0)")
	wantSame(t, "the node of an untouched row", tab.Find("button", "Not fixed").Node, before.Node)
}
