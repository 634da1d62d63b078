package e2e

import (
	"fmt"
	"strings"
	"testing"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

var outlineColour, barOutlineColour = [3]int{0xff, 0x1f, 0x8f}, [3]int{0x6e, 0x6e, 0xf0}

// redRows has rows #r1, #r2 and so on, so close together that the comment box on one lies over the next.
func redRows(count int) string {
	page := `<style>body { margin: 0 } p { margin: 12px 80px; width: 200px; height: 36px; background: red; color: red }</style>`
	for i := 1; i <= count; i++ {
		page += fmt.Sprintf(`<p id="r%d">Row %[1]d</p>`, i)
	}
	return page
}

// shiftClick adds or removes the element at a point, and waits for the bar's word on it.
func shiftClick(tab *harness.Tab, at harness.Point, says string) {
	tab.HoverWith(browsertest.Shift, harness.Point{X: 20, Y: 300}) // The box gives way as the pointer comes.
	tab.Frames()
	tab.ClickWith(browsertest.Shift, at)
	tab.Says(says)
	barFocusOn(tab, "textbox", harness.PinBox)
}

func elementsOf(comment harness.Comment) (targets []harness.Target, selectors string) {
	targets = append([]harness.Target{*comment.Target}, comment.Also...)
	var paths []string
	for _, target := range targets {
		paths = append(paths, strings.Join(append(target.Within, target.Selector), ">"))
	}
	return targets, strings.Join(paths, " ")
}

// wantRedAndOutlined checks that each element's picture is all red, and that it is outlined in the comment's.
func wantRedAndOutlined(t *testing.T, comment harness.Comment, selectors string) {
	t.Helper()
	targets, got := elementsOf(comment)
	wantSame(t, "the elements", got, selectors)
	whole := harness.ReadPNG(t, comment.Screenshot)
	for _, target := range targets {
		picture, box := harness.ReadPNG(t, target.Screenshot), target.Box
		size := picture.Bounds().Size()
		wantSame(t, "the width of "+target.Selector, size.X, int(box.Width))
		for i := range size.X * size.Y {
			if colour := harness.RGB(picture, i%size.X, i/size.X); colour != [3]int{255, 0, 0} {
				t.Fatalf("the picture of %s has %v at %d, %d", target.Selector, colour, i%size.X, i/size.X)
			}
		}
		wantSame(t, "the line beside "+target.Selector, harness.RGB(whole, int(box.X)-4, int(box.Centre().Y)), outlineColour)
		wantWords(t, "the HTML", target.HTML, strings.TrimPrefix(target.Selector, "#"))
	}
}

func TestShiftClickAddsAndRemovesElements(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, redRows(3)+`<x-host id=host><template shadowrootmode=closed>
		<p id=shadowed style="position: absolute; left: 600px; top: 100px; margin: 0; width: 90px; height: 30px; background: red"></p></template></x-host>
		<iframe id=frame style="position: absolute; left: 800px; top: 100px; border: 0"></iframe>
		<script>heard = []; for (const type of ['pointerdown', 'mousedown', 'click', 'keydown']) addEventListener(type, () => heard.push(type), true)</script>`)
	app.Site.Set("/frame", `<p id=framed style="margin: 10px; width: 120px; height: 40px; background: red"></p>`)
	tab := app.Tab
	tab.Run(`new Promise(loaded => { frame.onload = () => loaded(); frame.src = "` + app.Site.CrossSiteURL() + `/frame" })`)
	first, frame := tab.Box("#r1"), tab.Box("#frame")

	tab.Pick(first.Centre())
	tab.Type("the ")
	shiftClick(tab, first.Centre(), "only element")
	shiftClick(tab, tab.Box("#r2").Centre(), "2 elements")
	shiftClick(tab, tab.Box("#r3").Centre(), "3 elements")
	shiftClick(tab, harness.Point{X: frame.X + 50, Y: frame.Y + 30}, "4 elements")
	shiftClick(tab, harness.Point{X: frame.X - 160, Y: frame.Y + 15}, "5 elements")
	barShows(t, tab, harness.Point{X: frame.X - 204, Y: frame.Y + 15}, barOutlineColour)
	shiftClick(tab, tab.Box("#r3").Centre(), "4 elements")
	shiftClick(tab, first.Centre(), "3 elements")
	tab.Type("same")
	tab.Key("Enter")
	app.Stored("the same")
	tab.Hover(tab.Settled("button", "Comment 1", 0).Centre())
	barShows(t, tab, harness.Point{X: frame.X + 14, Y: frame.Y + 30}, barOutlineColour)
	wantSame(t, "what the page heard and has selected", tab.Eval(`heard + getSelection()`), any(""))

	comment := app.Submit().Comments[0]
	wantRedAndOutlined(t, comment, "#r2 #frame>#framed #host>#shadowed")
	whole := harness.ReadPNG(t, comment.Screenshot)
	wantSame(t, "beside the removed element", harness.RGB(whole, int(first.X)-2, int(first.Centre().Y)), [3]int{255, 255, 255})
	wantSame(t, "where the box was", harness.RGB(whole, int(first.X)+250, int(first.Y)+120), [3]int{255, 255, 255})
}

func TestTheKeyboardPicksUpToTenElements(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, redRows(11))
	tab := app.Tab
	tab.Pick(tab.Box("#r1").Centre())
	tab.Type("ten")
	for count := 2; count <= 11; count++ {
		barTabTo(t, tab, "Pick another element")
		tab.Key("Enter")
		tab.Says("use arrows")
		tab.Key("ArrowRight")
		tab.Key("Enter")
		if count <= 10 {
			tab.Says(fmt.Sprint(count, " elements"))
		}
		barFocusOn(tab, "textbox", harness.PinBox)
	}
	tab.Says("10 elements at most")
	tab.Key("Enter")
	app.Stored("ten")
	wantRedAndOutlined(t, app.Submit().Comments[0], "#r1 #r2 #r3 #r4 #r5 #r6 #r7 #r8 #r9 #r10")
}

func TestSeveralElementsOutliveAReloadACrashAndAClosedSession(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, redRows(3))
	begin := func(text string) {
		app.Tab.Pick(app.Tab.Box("#r1").Centre())
		shiftClick(app.Tab, app.Tab.Box("#r2").Centre(), "2 elements")
		app.Tab.Type(text)
		harness.Until(t, "the draft and its outlined picture on disk", func() bool {
			return len(filesHolding(t, firstReviewFolder(app), `"outlined `)) > 0 && len(filesHolding(t, firstReviewFolder(app), text)) > 0
		})
	}
	begin("reloaded")
	app.Tab.Reload()
	app.Tab.Holds(harness.PinBox, "reloaded")
	app.Tab.Says("2 elements")
	barSelecting(app.Tab, true)
	shiftClick(app.Tab, app.Tab.Box("#r3").Centre(), "3 elements")
	harness.Until(t, "the third element on disk", func() bool { return len(filesHolding(t, firstReviewFolder(app), "#r3")) > 0 })
	app.Tab.Crash()
	app.FindTab()
	app.Tab.Says("3 elements")
	barFocusOn(app.Tab, "textbox", harness.PinBox)
	app.Tab.Key("Enter")
	app.Stored("reloaded")
	wantRedAndOutlined(t, app.Submit().Comments[0], "#r1 #r2 #r3")
	app.OK("ready", "done")
	app.Tab.Says("done")

	begin("restored")
	app.OK("close")
	app.Open(app.URL)
	app.Tab.Press("Restore 1 comment")
	app.Stored("restored")
	wantRedAndOutlined(t, app.Submit().Comments[0], "#r1 #r2")
}

func TestAnAreaListsTheMainThingsInsideIt(t *testing.T) {
	t.Parallel()
	cards := func(name string, count int) (html string) {
		for i := range count {
			html += fmt.Sprintf(`<div id=%s%d class=card><h3 id=%[1]s%[2]d-title>Tea <span>new</span></h3><p>Green</p><button id=%[1]s%[2]d-buy><b>Buy</b></button></div>`, name, i)
		}
		return `<section id=` + name + `>` + html + `</section>`
	}
	app := harness.Open(t, `<style>section { display: flex; gap: 8px; margin: 20px; padding: 10px } .card { width: 80px; border: 1px solid }</style>`+
		cards("few", 3)+cards("many", 11)+`<button id=outside>Outside</button>`)
	tab := app.Tab
	tab.Select()
	for _, area := range [][2]string{{"#few0", "#few1"}, {"#many0", "#many10"}} {
		from, to := tab.Box(area[0]), tab.Box(area[1])
		tab.Drag(harness.Point{X: from.X - 4, Y: from.Y - 4}, harness.Point{X: to.X + to.Width + 4, Y: to.Y + to.Height + 4})
		app.Describe("from " + area[0])
	}
	comments := app.Submit().Comments
	for i, want := range []string{
		"#few #few0 #few0-title #few0-buy #few1 #few1-title #few1-buy",
		"#many #many0 #many1 #many2 #many3 #many4 #many5 #many6 #many7 #many8",
	} {
		targets, selectors := elementsOf(comments[i])
		wantSame(t, "the area's holder and what is inside", selectors, want)
		wantSame(t, "the width of the first card's picture", harness.ReadPNG(t, targets[1].Screenshot).Bounds().Dx(), 82)
	}
}
