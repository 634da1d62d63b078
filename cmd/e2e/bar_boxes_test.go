package e2e

// How the text boxes look, and share the window with panels and the Select tool.

import (
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestTheReplyBoxShowsAllOfTheAgentsQuestion(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	app.Pin("#first", "Make it blue")
	tab.Press("Interact")
	app.Submit()
	question := strings.Repeat("One more choice\n", 11) + "Which of them?"
	app.OK("reply", "c1", "--status", "question", question)
	app.OK("ready", "--no-reload")
	tab.Hover(tab.Settled("button", "Comment 1", 0).Centre())
	tab.Says("Which of them?")
	tab.Press("Reply")
	box := tab.Settled("textbox", "Reply to comment 1", 0)
	if lastLine := tab.Find("StaticText", question).Y + 11*18; lastLine > box.Y {
		t.Errorf("the question's last line is at %v, behind the box at %v", lastLine, box.Y)
	}
}

func TestAPanelOpensOverTheFloatingBox(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<p id=it style="position: absolute; right: 20px; top: 44px; margin: 0; width: 300px">Top right</p>`)
	tab := app.Tab
	tab.Pick(tab.Box("#it").Centre())
	tab.Write(harness.PinBox, "Half")
	add := tab.Settled("button", "Add", 1)
	onAdd := harness.Point{X: add.X + 4, Y: add.Centre().Y}
	barShows(t, tab, onAdd, [3]int{0x5b, 0x5b, 0xd6})
	tab.Press("More")
	barShows(t, tab, onAdd, [3]int{0x11, 0x11, 0x14})
}

func TestAnEmptyBoxKeepsItsStyleAfterAReload(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	tab.Pick(tab.Box("#first").Centre())
	tab.Draft("Elsewhere")
	tab.Reload()
	tab.Holds(harness.GeneralBox, "Elsewhere")
	box := tab.Settled("textbox", harness.PinBox, 0)
	barShows(t, tab, harness.Point{X: box.X + box.Width - 20, Y: box.Y + box.Height - 20}, [3]int{0x1c, 0x1c, 0x21})
}

func TestWriteOpensTheWholeBoxOnAPhoneWithSelectOn(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, viewportTag+barPage)
	tab := app.Tab
	barChoose(tab, "Phone")
	tab.WaitFor(onPhone)
	tab.Select()
	tab.Draft("Room to write")
	tab.FindWhen("textbox", harness.GeneralBox, "large", func(box harness.Control) bool { return box.Width > 340 })

	tab.Press("Select")
	tab.Select()
	tab.FindWhen("textbox", harness.GeneralBox, "out of the way", func(box harness.Control) bool { return box.Width < 100 })
}

func TestAGeneralCommentHasTheViewOfItsPicture(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, viewportTag+barPage)
	app.Tab.Draft("Cramped")
	barChoose(app.Tab, "Dark")
	barChoose(app.Tab, "Phone")
	app.Tab.WaitFor(onPhone + "&&" + inDark)
	view := app.Submit().Comments[0].View
	wantSame(t, "the view", []any{view.Width, view.Device, view.ColorScheme}, []any{390, "phone", "dark"})
}

func TestAClickInAFrameThatHasNotHeardOfSelectOpensTheBox(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<iframe id=frame style="margin: 80px; border: 0"></iframe>`)
	tab := app.Tab
	app.Site.Set("/frame", `<p id=framed style="margin: 0; height: 130px">Framed</p>`)
	tab.Run(`new Promise(loaded => { frame.onload = () => loaded(); frame.src = "/frame" })`)
	app.Comment("The session is connected.")
	at := tab.Box("#frame").Centre()
	frozen(app, func() {
		tab.Select()
		tab.Click(at)
	})
	wantSame(t, "the element", app.Describe("Too small").Pin.Selector, "#framed")
}
