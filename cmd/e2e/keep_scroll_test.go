package e2e

import (
	"net/http"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

const (
	longContent = `<div style="height:2000px"></div><h1>Orders</h1><div style="height:2000px"></div>`
	paneStyle   = `<style>body{margin:0}main{display:block;height:600px;overflow:auto;scroll-behavior:smooth}</style>`
	// drawFromData fills #view once the server has answered.
	drawFromData = `<script>fetch('/data').then(() => { view.innerHTML = '` + longContent + `'; window.drawn = true })</script>`
)

// scrolledReview is a review whose agent has the round, with a scroller at 1800. Its data is held back until release is called.
func scrolledReview(t *testing.T, page, scroller string) (app *harness.Project, release func()) {
	t.Helper()
	app = harness.Open(t, page)
	app.Tab.WaitFor("document.querySelector('h1')")
	app.Tab.Run(scroller + ".scrollTo({top: 1800, behavior: 'instant'}); window.old = true")
	app.Comment("Larger.")
	app.Submit()
	released := make(chan struct{})
	app.Site.Handle("/data", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-released:
		case <-r.Context().Done():
		}
	})
	return app, func() { close(released) }
}

func awaitNewPage(app *harness.Project) {
	app.Tab.WaitFor("!window.old && document.readyState === 'complete'")
	app.Tab.Frames()
}

func TestReadyKeepsTheScrollPosition(t *testing.T) {
	t.Parallel()
	const document, pane = "document.scrollingElement", "document.querySelector('main')"
	for _, test := range []struct{ name, page, scroller string }{
		{"a pane whose class changes", paneStyle + `<main class=before>` + longContent + `</main>`, pane},
		{"a pane that is filled from data", paneStyle + `<main id=view></main>` + drawFromData, pane},
		{"a page drawn from data", `<div id=view>Loading</div>` + drawFromData, document},
		{"data that arrives above a tall footer", `<div id=view></div><footer style="height:1500px">Contact</footer>` + drawFromData, document},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			app, release := scrolledReview(t, test.page, test.scroller)
			app.Site.Set("/", strings.Replace(test.page, "before", "after", 1))
			ready := app.Start("ready")
			awaitNewPage(app)
			release()
			ready.Result().Exits(0)
			app.Tab.WaitFor("document.querySelector('h1') && " + test.scroller + ".scrollTop === 1800")
			wantSame(t, "the keys in the page's storage", app.Tab.Eval("Object.keys(sessionStorage).join()"), any(""))
		})
	}
}

func TestReadyLeavesAReviewerWhoHasMovedWhereTheyAre(t *testing.T) {
	t.Parallel()
	app, release := scrolledReview(t, paneStyle+`<main id=view></main>`+drawFromData, "view")
	ready := app.Start("ready")
	awaitNewPage(app)
	app.Tab.ClickOn("main")
	release()
	ready.Result().Exits(0)
	app.Tab.WaitFor("window.drawn")
	app.Tab.Frames()
	wantSame(t, "the pane's position", app.Tab.Eval("view.scrollTop"), any(0.0))
}

func TestTheScrollPositionOutlastsADevServersReloadAndANewTag(t *testing.T) {
	t.Parallel()
	const page = `<style>body{margin:0}.pane{height:100vh;overflow:auto}</style><main class=pane>` + longContent + `</main>`
	app, _ := scrolledReview(t, page, "document.querySelector('.pane')")
	app.Site.Set("/", strings.ReplaceAll(page, "main", "section"))
	app.Tab.Reload()
	app.Tab.WaitFor("document.querySelector('section')?.scrollTop === 1800")
}

func TestTheScrollPositionOutlastsABrokenPage(t *testing.T) {
	t.Parallel()
	const page = paneStyle + `<main id=view>` + longContent + `</main>`
	app, _ := scrolledReview(t, page, "view")
	app.Site.Set("/", "<p>Loading</p>")
	app.OK("ready")
	awaitNewPage(app)
	app.Comment("It does not load.")
	app.Submit()
	app.Site.Set("/", page)
	app.OK("ready")
	app.Tab.WaitFor("window.view?.scrollTop === 1800")
}

func TestTheReviewersOwnReloadIsLeftToTheBrowser(t *testing.T) {
	t.Parallel()
	app, _ := scrolledReview(t, paneStyle+`<main id=view>`+longContent+`</main>`, "view")
	app.OK("ready", "--no-reload", "Have a look")
	app.Tab.Says("Have a look")
	app.Tab.Reload()
	awaitNewPage(app)
	wantSame(t, "the pane's position", app.Tab.Eval("view.scrollTop"), any(0.0))
}
