package e2e

// Markers and the list, when a comment's element is covered, hidden or removed.

import (
	"testing"

	"gloss/cmd/internal/harness"
)

func TestAMarkerHidesWhileSomethingLiesOverItsElement(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage+`<dialog id=modal style="margin: 100px 0; width: 500px; height: 400px"><p id=inside>Edit</p></dialog>
		<aside id=backdrop hidden style="position: fixed; inset: 0; background: #0008"></aside>
		<aside id=menu hidden role=menu style="position: absolute; left: 240px; top: 100px; width: 99px; height: 99px; background: white"></aside>
		<aside id=sheet hidden style="position: absolute; inset: 0; background: white"></aside>
		<header style="position: fixed; top: 0; width: 100%; height: 40px; background: white"></header>`)
	tab := app.Tab
	app.Pin("#first", "Larger")
	tab.Press("Interact")
	for show, hide := range map[string]string{
		"modal.showModal()":       "modal.close()",
		"backdrop.hidden = false": "backdrop.hidden = true",
		"menu.hidden = false":     "menu.hidden = true",
		"sheet.hidden = false":    "sheet.hidden = true",
	} {
		tab.Run(show)
		tab.Lacks("button", "Comment 1")
		tab.Run(hide)
		tab.MarkerOn(1, "#first")
	}

	tab.Run("scrollTo(0, 50)") // The header now lies over the corner alone.
	tab.MarkerOn(1, "#first")
	tab.Run("modal.showModal()")
	// A dialog that opens without the reviewer's input may be moved below the bar a few frames later.
	tab.WaitFor("modal.getBoundingClientRect().top > 100")
	app.Pin("#inside", "Bolder")
	tab.MarkerOn(2, "#inside")
	tab.Lacks("button", "Comment 1")

	tab.Run("modal.close()")
	tab.MarkerOn(1, "#first")
	tab.Press("Comments (2)")
	tab.Says("Its element is not showing now")
}

func TestAMarkerMovesToTheNextElementAndIsHollowWithNone(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, redRows(3)+`<style>html { background: lime }</style>`)
	tab := app.Tab
	tab.Pick(tab.Box("#r1").Centre())
	shiftClick(tab, tab.Box("#r3").Centre(), "2 elements")
	app.Describe("Align these")
	tab.Press("Interact")
	tab.MarkerOn(1, "#r1")
	corner := tab.Box("#r1").TopRight()
	besideTheNumber := harness.Point{X: corner.X + 7, Y: corner.Y}

	tab.Run("r1.remove()")
	tab.MarkerOn(1, "#r3")
	tab.Press("Comments (1)")
	tab.Says("1 of its 2 elements is not showing now")

	tab.Run("r3.remove()")
	tab.FindWhen("button", "Comment 1", "where its first element was", func(marker harness.Control) bool { return marker.Centre() == corner })
	barShows(t, tab, besideTheNumber, [3]int{255, 255, 255})

	tab.Run("document.body.appendChild(document.createElement('dialog')).showModal()")
	tab.Lacks("button", "Comment 1")
}

func TestTheListSaysThatAnElementIsGoneOnlyOnceGlossHasLookedForIt(t *testing.T) {
	t.Parallel()
	tab, show := barDemo(t)
	for after, words := range map[string]string{"gone": "is gone from the page", "unreached": "is not showing now"} {
		show(tab, "sent=1&pins=1&replies&list&after="+after)
		tab.Find("button", "Comment 1")
		tab.Run("document.body.replaceChildren()")
		tab.Says("Its element " + words)
	}
}
