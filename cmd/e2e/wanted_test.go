package e2e

// Edit text and Adjust: their previews, and what the agent gets.

import (
	"fmt"
	"image"
	"reflect"
	"strings"
	"testing"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

// editText opens Edit text, which must hold these words, and types over them.
func editText(tab *harness.Tab, from, to string) {
	tab.Press("Edit text")
	tab.Holds("New text", from)
	tab.Write("New text", to)
}

// adjust replaces the value in one of Adjust's fields. It goes there by Tab, since a preview can move the box.
func adjust(tab *harness.Tab, property, value string) {
	for !tab.Find("textbox", property).Focused {
		tab.Key("Tab")
	}
	tab.Key("End")
	tab.Key("Home", browsertest.Shift)
	tab.Write(property, value)
}

func addShown(tab *harness.Tab) {
	tab.Key("Enter")
	tab.Lacks("button", "Adjust")
}

func hasPixel(picture image.Image, colour [3]int) bool {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if harness.RGB(picture, x, y) == colour {
				return true
			}
		}
	}
	return false
}

func TestEditTextPreviewsWithoutHarmingThePage(t *testing.T) {
	t.Parallel()
	long := strings.TrimSpace(strings.Repeat("Many words. ", 10))
	app := harness.Open(t, `<style>body > * { display: block; margin: 12px 400px 12px 20px }</style>
		<button id=save><svg width=9 height=9></svg> Save <b>3</b> drafts</button>
		<p id=quoted>A red car and a red car.</p><p id=long>`+long+`</p>
		<input id=send type=submit value=Send><input id=search placeholder=Search><textarea id=notes>Old notes</textarea>
		<input id=password type=password placeholder=Password>
		<script>nodes = [...save.childNodes]; attributes = 0
		for (const one of document.body.children) new MutationObserver(() => attributes++).observe(one, { attributes: true, subtree: true })</script>`)
	tab := app.Tab

	tab.Pick(harness.Point{X: tab.Box("#save").X + 3, Y: tab.Box("#save").Centre().Y})
	editText(tab, "Save 3 drafts", "Keep 3 notes")
	tab.WaitFor(`save.innerHTML.endsWith('</svg> Keep <b>3</b> notes')`)
	tab.Run(`nodes[3].data = ' files'`) // The app renders during the preview.
	tab.WaitFor(`save.textContent == ' Keep 3 notes'`)
	addShown(tab)
	tab.WaitFor(`save.textContent == ' Save 3 files' && nodes.every((node, i) => node == save.childNodes[i])`)

	tab.Pick(tab.Box("#long").Centre())
	editText(tab, long, "Few")
	tab.WaitFor(`long.textContent == 'Few'`)
	tab.Reload()
	tab.Holds("New text", "Few")
	tab.WaitFor(`long.textContent == 'Few'`)
	tab.Run(`history.pushState(null, '', '/other')`)
	tab.WaitFor(`long.textContent.startsWith('Many')`)
	tab.Run(`history.back()`)
	tab.WaitFor(`long.textContent == 'Few'`)
	tab.Click(tab.Settled("textbox", "New text", 0).Centre())
	tab.Key("Escape")
	tab.WaitFor(`long.textContent.startsWith('Many')`)
	tab.Key("Escape") // The bar still has the keyboard.
	tab.FindWhen("button", "Interact", "pressed", func(button harness.Control) bool { return button.Pressed })
	tab.Press("Comments (1)")
	tab.Says("New text: Few")
	tab.Press("Continue")
	tab.WaitFor(`long.textContent == 'Few'`)
	tab.Press("Cancel")
	tab.WaitFor(`long.textContent.startsWith('Many')`)

	width := tab.Box("#send").Width
	tab.Pick(tab.Box("#send").Centre())
	editText(tab, "Send", "Send it right now")
	harness.Until(t, "the button to grow", func() bool { return tab.Box("#send").Width > width })
	addShown(tab)
	harness.Until(t, "the button to shrink", func() bool { return tab.Box("#send").Width == width })
	for _, field := range [][2]string{{"#search", "Search"}, {"#notes", "Old notes"}} {
		tab.Pick(tab.Box(field[0]).Centre())
		editText(tab, field[1], "Find")
		addShown(tab)
	}
	tab.WaitFor(`attributes == 0 && search.value == '' && notes.value == 'Old notes'`)

	tab.Pick(tab.Box("#notes").Centre())
	editText(tab, "Old notes", "Not typed there")
	tab.Press("Interact")
	tab.ClickOn("#notes")
	tab.Key("End")
	tab.Type("!")
	tab.WaitFor(`notes.value == 'Old notes!'`)
	tab.Click(tab.Settled("textbox", "New text", 0).Centre())
	tab.Key("Escape")
	tab.Lacks("button", "Adjust")

	tab.Pick(tab.Box("#password").Centre())
	tab.Find("button", "Adjust")
	tab.Lacks("button", "Edit text")
	tab.Press("Cancel")

	tab.Press("Interact")
	tab.ClickOn("#long")
	tab.Run(`getSelection().setBaseAndExtent(quoted.firstChild, 16, quoted.firstChild, 23)`)
	tab.Press("Select")
	editText(tab, "red car", "blue van")
	tab.WaitFor(`quoted.textContent == 'A red car and a blue van.'`)

	var got [][2]string
	for _, c := range app.Submit().Comments {
		got = append(got, [2]string{c.Target.Text, *c.Target.Suggestion})
		if c.Target.WantedScreenshot == "" || strings.Contains(fmt.Sprint(c.Steps, c.Target.HTML), *c.Target.Suggestion) {
			t.Errorf("%s has no picture of its preview, or the preview is in its steps or markup: %+v", c.ID, c)
		}
	}
	want := [][2]string{
		{"Save 3 drafts", "Keep 3 notes"}, {"Send", "Send it right now"}, {"Search", "Find"}, {"Old notes", "Find"},
		{"A red car and a red car.", "blue van"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestInputToTheAppPausesThePreview(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<button id=a style="margin:40px" onpointerdown="localStorage.title = this.textContent">Orders</button>`)
	tab := app.Tab
	tab.Pick(tab.Box("#a").Centre())
	editText(tab, "Orders", "Bills")
	tab.WaitFor(`a.textContent == 'Bills'`)
	tab.Press("Interact")
	tab.ClickOn("#a")
	tab.WaitFor(`localStorage.title == 'Orders'`)

	tab.Click(tab.Settled("textbox", "New text", 0).Centre())
	tab.WaitFor(`a.textContent == 'Bills'`)
	if steps := fmt.Sprint(app.Submit().Comments[0].Steps); !strings.Contains(steps, "Orders") {
		t.Errorf("the click must be recorded with the page's own text: %s", steps)
	}
}

func TestASuggestionDoesNotPassToAnotherElement(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, redRows(2))
	tab := app.Tab
	tab.Pick(tab.Box("#r2").Centre())
	editText(tab, "Row 2", "Last")
	shiftClick(tab, tab.Box("#r1").Centre(), "2 elements")
	shiftClick(tab, tab.Box("#r2").Centre(), "Row 1")
	tab.Holds("New text", "Row 1")
	comment := app.Submit().Comments[0]
	wantSame(t, "the comment", []any{comment.Body, comment.Target.Selector, comment.Target.Suggestion == nil},
		[]any{"In the <p> “Row 2”: change the text to “Last”.", "#r1", true})
}

func TestATallBoxLeavesItsElementAndItsButtonsInSight(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, redRows(1))
	tab := app.Tab
	tab.Resize(390, 480)
	tab.Pick(tab.Box("#r1").Centre())
	tab.Insert(strings.Repeat("One more line\n", 10))
	tab.Press("Adjust")
	tab.Find("textbox", "border-radius")
	if cancel := tab.Settled("button", "Cancel", 0); cancel.Y+cancel.Height > 480 {
		t.Errorf("Cancel is below the window, at %v", cancel.Y)
	}
	if box, row := tab.Settled("dialog", "Comment", 0), tab.Box("#r1"); box.Y < row.Y+row.Height {
		t.Errorf("the box starts at %v, and covers its element", box.Y)
	}
}

func TestAdjustPreviewsStylesAndNamesTheirRules(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<style>:root { --brand: #f00; --ground: #0f0 }
#a { margin: 40px; width: 200px; background: var(--ground); transition: all 60s }
h1 { font-size: 20px !important }
#a:hover { background: #00f }</style><h1 id=a style="padding: 4px">Orders</h1>`)
	tab := app.Tab
	const style = `getComputedStyle(a)`

	tab.Pick(tab.Box("#a").Centre())
	// By keyboard, with the pointer still on the element.
	for control, _ := tab.Peek("button", "Adjust"); !control.Focused; control, _ = tab.Peek("button", "Adjust") {
		tab.Key("Tab")
	}
	tab.Key("Enter")
	tab.Holds("background-color", "#00ff00")
	tab.Lacks("textbox", "gap")
	tab.Write("font-size", "big")
	tab.Key("Enter")
	tab.Says("font-size takes a size")
	adjust(tab, "font-size", "1.5rem")
	tab.Key("ArrowUp", browsertest.Shift)
	adjust(tab, "padding", "8 16")
	adjust(tab, "margin", "41")
	tab.Key("ArrowDown")
	tab.WaitFor(style + `.fontSize == '40px' && ` + style + `.padding == '8px 16px' && a.style.cssText == 'padding: 4px;'`)
	tab.PressNth("--brand", 1)
	addShown(tab)
	tab.WaitFor(style + `.fontSize == '20px' && ` + style + `.padding == '4px' && document.adoptedStyleSheets.length == 0`)

	tab.Press("Comments (1)")
	tab.Press("Edit comment")
	tab.Holds("background-color", "--brand")
	tab.WaitFor(style + `.fontSize == '40px'`)
	adjust(tab, "font-size", "32")
	addShown(tab)

	target := app.Submit().Comments[0].Target
	page := app.Site.URL + "/"
	want := []harness.Adjustment{
		{Property: "font-size", From: "20px", To: "32px", Selector: "h1", File: page, Line: 3},
		{
			Property: "background-color", From: "rgb(0, 255, 0)", To: "rgb(255, 0, 0)", Variable: "--brand",
			Selector: "#a", File: page, Line: 2, FromVariable: "--ground",
		},
		{Property: "padding", From: "4px", To: "8px 16px"},
	}
	if !reflect.DeepEqual(target.Adjustments, want) {
		t.Errorf("got %+v, want %+v", target.Adjustments, want)
	}
	red := [3]int{255, 0, 0}
	if hasPixel(harness.ReadPNG(t, target.Screenshot), red) || !hasPixel(harness.ReadPNG(t, target.WantedScreenshot), red) {
		t.Error("the preview must be in the wanted picture, and not in the Before")
	}
}

func TestAReplyPreviewsInAShadowRootInAFrame(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<iframe id=frame srcdoc="<p id=host></p><script>
		host.attachShadow({ mode: 'open' }).innerHTML = '<style>h1 { margin: 0; color: blue !important }</style><h1>Inside</h1>'
		</script>"></iframe><h2>Outside</h2>`)
	tab := app.Tab
	const inner = `frame.contentWindow.host.shadowRoot.lastChild`
	app.PinAt(harness.Point{X: tab.Box("#frame").X + 40, Y: tab.Box("#frame").Y + 30}, "Reword this")
	app.Submit()
	app.OK("reply", "c1", "--status", "question", "To what?")
	app.OK("ready")

	tab.Press("Comments (0)")
	tab.Press("Reply")
	editText(tab, "Inside", "Within")
	tab.Press("Adjust")
	adjust(tab, "color", "red")
	tab.WaitFor(inner + `.textContent == 'Within' && getComputedStyle(` + inner + `).color == 'rgb(255, 0, 0)'`)
	addShown(tab)
	tab.WaitFor(inner + `.textContent == 'Inside' && getComputedStyle(` + inner + `).color == 'rgb(0, 0, 255)'`)

	reply := app.Submit().Comments[0]
	if target := reply.Target; reply.ReplyTo != "c1" || *target.Suggestion != "Within" || len(target.Adjustments) != 1 || target.WantedScreenshot == "" {
		t.Errorf("got %+v on %+v", reply, target)
	}
}
