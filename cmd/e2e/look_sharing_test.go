package e2e

// Comments on one page share a load, screenshots and style readings in a copy, but only where that gives the same answer.

import (
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

const threeBoxes = `<style>p{width:200px;height:60px;margin:40px;background:gray}</style><p id=one>First box</p><p id=two>Second box</p><p id=three>Third box</p>`

func TestCommentsFromSeparateLoadsShareOneUnlessTheStorageDiffered(t *testing.T) {
	t.Parallel()
	const page = threeBoxes + `<style>p{color:«black|blue»}</style><script>three.hidden = !localStorage.more</script>`
	app := harness.Open(t, edition(page, false))
	app.Pin("#one", "blue")
	app.Tab.Hover(harness.Point{X: 600, Y: 20}) // On the bar. A page that loads under the pointer may hear of it.
	loadAfresh(app, app.Site.URL+"/")
	app.Pin("#two", "blue")
	app.Tab.Run("localStorage.more = 1")
	loadAfresh(app, app.Site.URL+"/")
	app.Pin("#three", "blue")
	app.AwaitBaselines("c1", "c2", "c3")
	app.Submit()

	app.Site.Set("/", edition(page, true))
	before := app.Site.Hits("/")
	wantSame(t, "what look says", strings.Join(lookSays(app), "; "), "found, changed; found, changed; found, changed")
	wantSame(t, "how often it loaded the page", app.Site.Hits("/")-before, 2)
}

func TestEachOfSeveralPinsIsSeenUnderItsOwnHover(t *testing.T) {
	t.Parallel()
	// The edit shows only while the second box is hovered: on that box, and on the one after it.
	const page = threeBoxes + `<style>p{transition:background .3s}«|#two:hover{background:blue;& + p{font-weight:700}}»</style>`
	app := harness.Open(t, edition(page, false))
	app.Pin("#one", "keep")
	app.Pin("#two", "blue on hover")
	app.Pin("#three", "keep")
	app.AwaitBaselines("c1", "c2", "c3")
	app.Submit()

	app.Site.Set("/", edition(page, true))
	var report struct {
		Comments []struct {
			Changed    bool
			Screenshot string
		}
	}
	app.Gloss("look").Exits(0).Decode(&report)
	var changed []bool
	var colours [][3]int
	for _, c := range report.Comments {
		changed, colours = append(changed, c.Changed), append(colours, harness.RGB(harness.ReadPNG(t, c.Screenshot), 190, 50))
	}
	wantSame(t, "whether each has changed", changed, []bool{false, true, false})
	wantSame(t, "their pictures", colours, [][3]int{{128, 128, 128}, {0, 0, 255}, {128, 128, 128}})
}

func TestASideEffectThatOnlyALaterPinsHoverShowsIsListed(t *testing.T) {
	t.Parallel()
	const page = threeBoxes + `<aside id=hint>A hint</aside><style>«|#two:hover{& ~ aside{font-size:30px}}»</style>`
	app := harness.Open(t, edition(page, false))
	app.Pin("#one", "keep")
	app.Pin("#two", "keep")
	app.AwaitBaselines("c1", "c2")
	app.Submit()

	app.Site.Set("/", edition(page, true))
	var report struct {
		Views []struct{ Elsewhere []struct{ Selector string } }
	}
	app.Gloss("look").Exits(0).Decode(&report)
	wantSame(t, "the side effects", report.Views[0].Elsewhere, []struct{ Selector string }{{"#hint"}})
}
