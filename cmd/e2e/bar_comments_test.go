package e2e

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

func TestEditingDeletingAndUndoing(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	app.Pin("#first", "Bigger")

	tab.Press("Comment 1")
	tab.Write(barEditBox, " and bolder")
	tab.Key("Enter")
	app.Stored("Bigger and bolder")

	tab.Press("Comments (1)")
	tab.Press("Edit comment")
	tab.Write(barEditBox, ", please")
	tab.Press("Save")
	app.Stored("Bigger and bolder, please")

	tab.Press("Edit comment")
	tab.Press("Delete comment")
	tab.Lacks("textbox", barEditBox)
	tab.Says("No comments yet")
	tab.Lacks("button", "Comment 1")
	tab.Press("Undo")
	tab.MarkerOn(1, "#first")

	tab.Press("Edit comment")
	tab.Write(barEditBox, "!")
	comments := app.Submit().Comments
	wantBodies(t, comments, "Bigger and bolder, please!")
	wantSame(t, "the id", comments[0].ID, "c1")
}

func TestMarkersKeepApartAndOutlastTheirElements(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	app.Pin("#first", "One thing")
	app.Pin("#first", "Another thing")
	tab.Press("Interact")
	tab.MarkerOn(1, "#first")
	one, two := tab.Find("button", "Comment 1"), tab.Find("button", "Comment 2")
	if math.Abs(one.X-two.X) < one.Width && math.Abs(one.Y-two.Y) < one.Height {
		t.Fatalf("the markers overlap: %v and %v", one.Box, two.Box)
	}

	tab.Hover(two.Centre())
	tab.Says("Another thing")
	box := tab.Box("#first")
	barShows(t, tab, harness.Point{X: box.X - 4, Y: box.Y + 30}, [3]int{0x6e, 0x6e, 0xf0})

	tab.Run("first.remove()")
	tab.Press("Comments (2)")
	tab.Says("Its element is not showing")
	tab.Run("scrollTo(0, 30)")
	tab.FindWhen("button", "Comment 1", "where its element was", func(now harness.Control) bool {
		return now.X == one.X && now.Y == one.Y-30
	})
	app.Submit()
	tab.Lacks("button", "Comment 1")
}

func TestAPicksPictureHasNoneOfOurDrawing(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<body style="margin: 0"><div style="height: 756px; background: rgb(0, 160, 0)"><p style="margin: 0 600px 0 0">Words`)
	app.Pin("p", "This leaves a marker.")
	app.Tab.Press("Comments (1)")
	app.Tab.Find("dialog", "Comments")

	// The list, the marker, the outline and the box would all lie on it.
	picture := harness.ReadPNG(t, app.Pictured(app.PinAt(harness.Point{X: 300, Y: 600}, "The whole background.")).Pin.Screenshot)
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if words := x < 100 && y < 30; !words && harness.RGB(picture, x, y) != [3]int{0, 160, 0} {
				t.Fatalf("the picture is %v at %d,%d", harness.RGB(picture, x, y), x, y)
			}
		}
	}
}

func TestAGeneralCommentsPictureHasNoneOfOurPanels(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<html style="background: rgb(0, 160, 0)">`)
	app.Tab.Press("Comments (0)")
	app.Tab.Find("dialog", "Comments")

	picture := harness.ReadPNG(t, app.Comment("Long enough\nto grow\nthe box.").Screenshot)
	for y := 44; y < picture.Bounds().Dy(); y++ {
		for x := range picture.Bounds().Dx() {
			if harness.RGB(picture, x, y) != [3]int{0, 160, 0} {
				t.Fatalf("the picture is %v at %d,%d", harness.RGB(picture, x, y), x, y)
			}
		}
	}
}

func TestAMarkerLeavesASmallElementItsClicksAndIsNotPrinted(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<input type="checkbox" style="margin: 80px">`)
	app.Pin("input", "Larger")
	app.Tab.Press("Interact")
	app.Tab.Find("button", "Comment 1")
	app.Tab.ClickOn("input")
	app.Tab.WaitFor("document.querySelector('input').checked")

	app.Tab.Do("Emulation.setEmulatedMedia", browsertest.Params{"media": "print"})
	app.Tab.Lacks("toolbar", "Gloss")
	app.Tab.Lacks("button", "Comment 1")
}

func TestNotFixedOnAGeneralCommentGoesToItsPage(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	app.Site.Set("/other", "<p>Another page")
	page := app.Comment("Too plain.").Page
	app.Submit()
	app.OK("ready")
	tab.Navigate(app.Site.URL + "/other")

	tab.Press("Comments (0)")
	tab.Press("Not fixed")
	tab.WaitFor("location.pathname == '/'")
	barFocusOn(tab, "textbox", "Say what is not fixed")
	tab.Key("Enter")
	tab.Says("Say what is not fixed first.")
	tab.Type("Still plain.")
	tab.Key("Enter")
	wantSame(t, "the page", app.Stored("Still plain.").Page, page)
}

func TestAMissingPictureIsShownAndTakenOnceItsElementIsInSight(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	tab.Run("getSelection().selectAllChildren(far)")
	tab.Press("Select")
	app.Describe("A typo, far below")
	tab.Press("Comments (1)")
	tab.Says("could not get its picture")

	tab.Run("getSelection().empty(); far.scrollIntoView()")
	state := app.StateWhen("the picture", func(state harness.State) bool { return state.Comments[0].Pin.Screenshot != "" })
	wantSame(t, "its colour", harness.RGB(harness.ReadPNG(t, state.Comments[0].Pin.Screenshot), 0, 0), [3]int{255, 0, 0})
}

func TestTheListLeadsToACommentsPageAndElement(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	app.Site.Set("/other", "<p>Another page")
	tab.Run("far.scrollIntoView()")
	app.Pin("#far", "Down here")
	tab.Navigate(app.Site.URL + "/other")

	tab.Press("Comments (1)")
	tab.Click(tab.Settled("StaticText", "Down here", 0).Centre())
	tab.WaitFor("location.pathname == '/' && scrollY > 1000")
	tab.MarkerOn(1, "#far")
	tab.Find("dialog", "Comments")
}

func TestCommentingOnWordsAndOnAnArea(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	tab.Run("getSelection().setBaseAndExtent(first.firstChild, 0, first.firstChild, 5)")
	tab.Select()
	tab.Says("“First”")
	wantSame(t, "the quote", app.Describe("Another word").Pin.Quote, "First")

	tab.Drag(harness.Point{X: 400, Y: 200}, harness.Point{X: 520, Y: 280})
	tab.Says("Area, 120 × 80")
	wantSame(t, "the region", app.Describe("Too empty").Pin.Region, &harness.Box{X: 400, Y: 200, Width: 120, Height: 80})
}

func TestPastingAndDroppingPictures(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	var picture bytes.Buffer
	harness.Must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 30, 20))))
	drop := func(name string, content []byte) {
		path := filepath.Join(t.TempDir(), name)
		harness.Must(t, os.WriteFile(path, content, 0o600))
		at := tab.Find("textbox", harness.GeneralBox).Centre()
		data := browsertest.Params{"items": []any{}, "files": []string{path}, "dragOperationsMask": 1}
		for _, kind := range []string{"dragEnter", "dragOver", "drop"} {
			tab.Do("Input.dispatchDragEvent", browsertest.Params{"type": kind, "x": at.X, "y": at.Y, "data": data})
		}
	}

	tab.Press("Add")
	tab.Says("Write a few words first")
	drop("notes.txt", []byte("words"))
	tab.Says("must be a PNG")
	drop("huge.png", make([]byte, 10<<20+1))
	tab.Says("10 MiB at most")
	drop("wrong.png", picture.Bytes())
	tab.Press("Remove picture")
	tab.Lacks("button", "Attached picture")
	drop("mock-up.png", picture.Bytes())
	tab.Find("button", "Attached picture")
	tab.Resize(400, 700)
	tab.Press("Comments (0)")
	tab.Lacks("button", "Attached picture") // It would cover the list.
	tab.Press("Close")
	tab.Find("button", "Attached picture")
	tab.Resize(1280, 800)
	tab.Press("Add")
	app.Stored("(see the picture)")
	tab.Lacks("button", "Attached picture")

	tab.ClickOn("#second")
	tab.Run(`navigator.clipboard.write([new ClipboardItem({'text/plain': new Blob([' too'], {type: 'text/plain'}), 'image/png':
		new Blob([Uint8Array.from(atob('` + base64.StdEncoding.EncodeToString(picture.Bytes()) + `'), c => c.charCodeAt(0))], {type: 'image/png'})})])`)
	tab.Pick(tab.Box("#first").Centre())
	tab.Write(harness.PinBox, "And this")
	tab.Do("Input.dispatchKeyEvent", browsertest.Params{"type": "rawKeyDown", "commands": []string{"paste"}})
	tab.Find("button", "Attached picture")

	comments := app.Submit().Comments
	wantBodies(t, comments, "(see the picture)", "And this too")
	for _, comment := range comments {
		wantSame(t, "the pictures of "+comment.ID, len(comment.Images), 1)
		wantSame(t, "its size", harness.ReadPNG(t, comment.Images[0]).Bounds().Size(), image.Pt(30, 20))
	}
}
