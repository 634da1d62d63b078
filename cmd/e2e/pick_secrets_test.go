package e2e

import (
	"strings"
	"testing"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

func TestSecretsOfPickedElementsStayOut(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<style>body>*{display:block;width:400px;margin:12px 80px;padding:6px}</style>
		<input id=named name=api_key value=hunter2>
		<label>Access token <input id=labelled value=hunter2></label>
		<textarea id=area name=private_key>hunter2</textarea>
		<div id=wrapper><input name=secret value=hunter2></div>
		<x-field id=component name=api_key><template shadowrootmode=open><input value=hunter2></template></x-field>
		<h2 id=heading>Key <span contenteditable aria-label="API key">hunter2</span></h2>
		<button id=dots>Copy <span style="-webkit-text-security:disc">hunter2</span></button>
		<a href="/reset?token=hunter2">Reset</a><a href=/>Home</a>
		<input id=plain name=city value=Oslo>`)
	tab := app.Tab
	for _, test := range []struct{ element, text string }{
		{"#named", ""}, {"#labelled", ""}, {"#area", ""}, {"#wrapper", ""}, {"#component", ""},
		{"#heading", "Key"}, {"#dots", "Copy •••••••"}, {"a", "Reset"}, {"#plain", "Oslo"},
	} {
		box := tab.Box(test.element)
		pin := app.PinAt(harness.Point{X: box.X + 3, Y: box.Y + 3}, "on "+test.element).Pin
		wantSame(t, "the text of "+test.element, pin.Text, test.text)
	}

	for _, selecting := range []string{"named.select()", "area.select()", "getSelection().selectAllChildren(heading)"} {
		tab.Press("Interact")
		tab.ClickOn("#plain")
		tab.Run(selecting)
		tab.Key("S", browsertest.Alt, browsertest.Shift)
		wantSame(t, "the quote after "+selecting, app.Pin("#plain", selecting).Pin.Quote, "")
	}

	app.Send()
	for _, command := range []string{"wait", "export"} {
		if printed := app.OK(command); strings.Contains(printed, "hunter2") || !strings.Contains(printed, "Oslo") {
			t.Errorf("%s printed %s", command, printed)
		}
	}
}
