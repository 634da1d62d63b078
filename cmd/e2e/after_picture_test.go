package e2e

// The picture after a round, and whether it counts as a change.

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	"gloss/cmd/internal/harness"
)

func firstAfter(app *harness.Project) harness.After {
	return *app.StateWhen("the element is photographed", func(state harness.State) bool { return state.Comments[0].After != nil }).Comments[0].After
}

func wantUnchanged(t *testing.T, app *harness.Project) {
	t.Helper()
	app.OK("reply", "c1")
	wantSame(t, "changed", firstAfter(app).Changed, false)
	app.Tab.Press("Comments (0)")
	app.Tab.Says("looks unchanged")
}

func TestAHoverStyleIsNoChange(t *testing.T) {
	t.Parallel()
	page := func(colour string) string {
		return `<style>a{display:block;width:200px;height:60px;margin:40px;background:gray}a:hover{background:yellow!important}</style>
			<a id=same>Same</a><a id=other style="background:` + colour + `">Other</a>`
	}
	app := harness.Open(t, page("red"))
	app.Tab.Press("Select")
	app.Comment("Its picture is taken after the one that Select asks for.")
	app.Pin("#same", "Make it blue")
	picked := app.Pictured(app.Pin("#other", "This one too")).Pin.Screenshot
	wantSame(t, "the picture at the pick", harness.RGB(harness.ReadPNG(t, picked), 190, 50), [3]int{255, 255, 0})
	app.Submit()

	app.Site.Set("/", page("blue"))
	app.OK("reply", "c2")
	app.OK("ready")
	comments := app.StateWhen("both are photographed", func(state harness.State) bool {
		return state.Comments[1].After != nil && state.Comments[2].After != nil
	}).Comments
	wantSame(t, "whether each has changed", []bool{comments[1].After.Changed, comments[2].After.Changed}, []bool{false, true})
	app.Tab.Press("Comments (0)")
	app.Tab.Says("looks unchanged")
}

func TestAShiftByPartOfAPixelIsNoChange(t *testing.T) {
	t.Parallel()
	const page = `<div style="display:flex"><p style="width:«100|100.5»px">Customer</p>
		<p id=same style="width:90px;transform:scale(1.01)">1,204.50</p><canvas id=drawn width=40 height=40></canvas></div>
		<script>const pen = drawn.getContext('2d'); pen.fillStyle = '«red|blue»'; pen.fillRect(0, 0, 40, 40)</script>`
	app := harness.Open(t, edition(page, false))
	app.Pin("#same", "keep")
	app.Pin("#drawn", "blue")
	app.AwaitBaselines("c1", "c2")
	app.Submit()

	app.Site.Set("/", edition(page, true))
	wantSame(t, "what look says", lookSays(app), []string{"found", "found, changed"})
}

func TestSelectedWordsAreNoChange(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	app.Tab.Run("getSelection().selectAllChildren(first)")
	app.Tab.Press("Select")
	wantSame(t, "the quote", app.Describe("A typo").Pin.Quote, "First card")
	app.Submit()
	app.OK("ready")
	wantUnchanged(t, app)
}

func TestWhatCoversAnElementIsNotPhotographedForIt(t *testing.T) {
	t.Parallel()
	for name, cover := range map[string]string{
		"a header":        `<header id=cover style="position:fixed;top:0;width:100%;height:100px;background:green"></header>`,
		"a splash screen": `<p id=cover style="position:absolute;inset:0;margin:0;background:green"></p>`,
		"a backdrop":      `<dialog id=cover>Welcome</dialog><script>cover.showModal()</script>`,
	} {
		t.Run(name, func(t *testing.T) {
			app := harness.Open(t, barPage)
			app.Pin("#first", "Make it blue")
			app.Submit()
			app.Site.Set("/", barPage+cover)
			app.OK("ready")
			wantSame(t, "the picture under the cover", firstAfter(app).Screenshot, "")
			app.Tab.Press("Changes")
			app.Tab.Says("lies over it. Gloss will take the picture when you next have this element in view.")
			app.Tab.Key("Escape")
			app.Tab.Run("cover.remove()")
			app.Tab.Press("Interact")
			app.StateWhen("it is photographed", func(state harness.State) bool { return state.Comments[0].After.Found })
			wantUnchanged(t, app)
		})
	}
}

func TestAnElementLargerThanItsScrollerIsPhotographed(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<div style="margin:100px;width:500px;overflow:auto"><pre style="width:700px;height:60px;margin:0;background:red"></pre></div>`)
	wantSame(t, "the element", app.PinAt(harness.Point{X: 200, Y: 175}, "Wrap it").Pin.Tag, "pre")
	app.Submit()
	app.OK("ready")
	wantUnchanged(t, app)
}

func TestAHiddenElementCountsAsGone(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	app.Pin("#first", "Hide this")
	corner := app.Tab.Settled("button", "Comment 1", 0).Centre()
	app.Site.Set("/", barPage+"<style>#first { display: none }</style>")
	app.Tab.Reload()
	anchorMarkerAt(app.Tab, corner.X, corner.Y)

	app.Submit()
	app.OK("ready")
	wantSame(t, "found", firstAfter(app).Found, false)
	app.Tab.Press("Comments (0)")
	app.Tab.Press("Not fixed")
	app.Describe("Bring it back")
	harness.ReadPNG(t, app.Submit().Comments[0].Screenshot)
}

func TestNothingFromBeforeReadyComesOutOfACache(t *testing.T) {
	t.Parallel()
	var edited atomic.Bool
	site := harness.Serve(t, nil)
	serve := func(path, kind, format string) {
		site.Handle(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", kind)
			w.Header().Set("Cache-Control", "max-age=3600")
			fmt.Fprintf(w, format, map[bool]string{false: "red", true: "blue"}[edited.Load()])
		})
	}
	serve("/", "text/html", `<!doctype html><p id=it style="margin:100px;color:%s">Total`)
	serve("/next", "text/html", `<!doctype html><link rel=stylesheet href=/next.css><title>%s</title>Next`)
	serve("/next.css", "text/css", `body { color: %s }`)
	app := harness.Shared(t).OpenURL(site.URL + "/")
	app.Pin("#it", "Make it all blue")
	app.Tab.Navigate(site.URL + "/next")
	app.Submit()

	edited.Store(true)
	app.OK("ready")
	app.Tab.WaitFor("getComputedStyle(document.body).color === 'rgb(0, 0, 255)'")
	app.Tab.Run("history.back()")
	wantSame(t, "changed", firstAfter(app).Changed, true)
}
