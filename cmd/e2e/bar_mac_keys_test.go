package e2e

import (
	"testing"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

func TestAMacsKeysInTextFields(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<input id=field><script>heard = []; addEventListener("keyup", ({key}) => heard.push(key))</script>`)
	tab := app.Tab
	tab.Do("Emulation.setUserAgentOverride", browsertest.Params{"userAgent": "Macintosh", "platform": "MacIntel"})
	optionShiftS := func(more browsertest.Modifier) { // on a Polish layout
		for _, kind := range []string{"keyDown", "keyUp"} {
			tab.Do("Input.dispatchKeyEvent", browsertest.Params{
				"type": kind, "key": "Ś", "text": "Ś", "code": "KeyS", "modifiers": browsertest.Alt | browsertest.Shift | more,
			})
		}
	}

	tab.ClickOn("#field")
	optionShiftS(0)
	tab.WaitFor(`field.value === "Ś"`)

	tab.Draft("Old words")
	tab.Run("heard = []")
	tab.Key("a", browsertest.Meta)
	optionShiftS(0)
	tab.Holds(harness.GeneralBox, "Ś")
	tab.Key("z", browsertest.Meta)
	tab.Holds(harness.GeneralBox, "Old words")
	wantSame(t, "the keys that the page heard", tab.Eval("heard.join()"), any(""))

	optionShiftS(browsertest.Meta)
	tab.FindWhen("button", "Select", "pressed", func(c harness.Control) bool { return c.Pressed })
	tab.Key("?")
	tab.Says("add ⌘")
}
