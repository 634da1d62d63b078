package e2e

import (
	"encoding/base64"
	"fmt"
	"math"
	"path"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

const layoutInset = 44

// layoutMeasure gives, for two scroll positions, how far the page scrolls and then each marked element's top and height.
const layoutMeasure = `[0, 200].flatMap((y) => {
	scrollTo(0, y);
	const boxes = [...document.querySelectorAll('.it'), window.it].filter(Boolean).map((it) => it.getBoundingClientRect());
	return [document.documentElement.scrollHeight - innerHeight, ...boxes.flatMap(({top, height}) => [top - %d, height])];
})`

// layoutMarkup is all of the page but the bar.
const layoutMarkup = `document.documentElement.outerHTML.replace('<gloss-bar></gloss-bar>', '')`

func TestPagesLieAsInAShorterWindow(t *testing.T) {
	t.Parallel()
	archive, err := txtar.ParseFile("testdata/layouts.txtar")
	harness.Must(t, err)
	app := harness.Open(t, "")
	width, height := layoutViewport(app.Tab)
	plain := harness.PlainTab(t, app.URL, width, height-layoutInset)
	for _, file := range archive.Files {
		if path.Ext(file.Name) == ".css" {
			app.Site.Set("/"+file.Name, string(file.Data))
		}
	}

	for _, file := range archive.Files {
		if path.Ext(file.Name) == ".css" {
			continue
		}
		t.Run(file.Name, func(t *testing.T) {
			html := strings.ReplaceAll(string(file.Data), "OTHER", app.Site.CrossSiteURL())
			app.Site.Set("/", "<style>body{margin:0}.tall{height:3000px}</style>"+html)
			ours, plain := app.Tab.With(t), plain.With(t)
			for _, tab := range []*harness.Tab{ours, plain} {
				tab.Navigate(app.URL)
				tab.Frames()
				tab.Run("window.later?.()")
			}
			layoutMatches(t, ours, plain, layoutInset)
			// A script that copies a measurement into an attribute writes another number.
			if !strings.Contains(html, "getBoundingClientRect") && !strings.Contains(html, "innerHeight") {
				wantSame(t, "the markup", ours.Eval(layoutMarkup), plain.Eval(layoutMarkup))
			}
		})
	}
}

func TestThePageIsInPlaceFromItsFirstFrame(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, "")
	app.Site.Set("/page.css", `html,body{height:100%;margin:0} header{position:fixed;top:0} main{height:100vh}`)
	app.Site.Set("/", `<link rel=stylesheet href=/page.css><header id=h>Head</header><main id=m></main><script>
		new ResizeObserver(() => window.first ??= [h.getBoundingClientRect().top, innerHeight - m.offsetHeight,
			innerHeight - document.body.offsetHeight].join()).observe(m)</script>`)
	app.Tab.Navigate(app.URL)
	app.Tab.WaitFor("window.first")
	wantSame(t, "the header's top, and what two heights lack", app.Tab.Eval("first"), any("44,44,44"))
}

func TestWhatTheParserBringsIsInPlaceWhenThePageHasLoaded(t *testing.T) {
	t.Parallel()
	const row = `<section><ul><li><b>Text</b></li></ul></section>`
	rows := strings.Repeat(row, 1000)
	app := harness.Open(t, "")
	// The first script lets the hosts be seen before they have roots.
	app.Site.Set("/", `<style>.pinned{position:fixed;top:0}</style><main>`+rows+`<section><ul><li><b class=pinned id=deep>Text</b></ul></section>
		<x-a id=custom></x-a><div id=widget></div>`+rows+`</main><script>0</script><script>
		const inside = [custom, widget].map((host) => {
			host.attachShadow({mode: 'open'}).innerHTML = '<b style="position:fixed;top:0">Text</b>';
			return host.shadowRoot.firstChild;
		});
		onload = () => window.tops = [deep, ...inside].map((it) => it.getBoundingClientRect().top).join()</script>`)
	app.Tab.Navigate(app.URL)
	app.Tab.WaitFor("window.tops")
	wantSame(t, "the tops of three fixed elements", app.Tab.Eval("tops"), any("44,44,44"))
}

func TestALinksTargetLandsBelowTheBar(t *testing.T) {
	t.Parallel()
	const header = `<header style="position:fixed;top:0;width:100%;height:60px"></header>`
	const measuring = "window.scrollTo(0, usage.getBoundingClientRect().top + scrollY - %d); return false"
	app := harness.Open(t, "")
	for _, test := range []struct {
		name, header, onclick string
		top                   int
	}{
		{"by a script", "", fmt.Sprintf(measuring, 0), 0},
		{"by a script that allows for a header", header, fmt.Sprintf(measuring, 70), 70},
	} {
		t.Run(test.name, func(t *testing.T) {
			app := app.With(t)
			app.Site.Set("/", fmt.Sprintf(`%s<p style="margin:99px"><a href="#/guide?id=usage" onclick="%s">Usage</a>
				<h2 id=usage style="margin:2000px 0">Usage</h2>`, test.header, test.onclick))
			app.Tab.Navigate(app.URL)
			app.Tab.ClickOn("a")
			app.Tab.WaitFor(fmt.Sprintf("Math.round(usage.getBoundingClientRect().top) == %d", layoutInset+test.top))
		})
	}
}

func TestThePagesBackgroundStartsBelowTheBar(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, "")
	for _, owner := range []string{"html", "body"} {
		t.Run(owner, func(t *testing.T) {
			app := app.With(t)
			app.Site.Set("/", "<style>html{height:100%}"+owner+"{background:linear-gradient(red 20px,blue 0)}</style><p>Page")
			app.Tab.Navigate(app.URL)
			app.Tab.Frames()
			harness.Eventually(t, "a red stripe under the bar", func() error {
				if red, _, blue, _ := app.Tab.Screenshot().At(300, layoutInset+10).RGBA(); red <= blue {
					return fmt.Errorf("red is %d and blue %d", red, blue)
				}
				return nil
			})
		})
	}
}

const layoutShell = `<style>html{height:100%;scroll-padding-top:10px} body{margin:0} header{position:fixed;top:0;height:50%}
	main{height:100vh} @media (min-height:780px){header{top:5px}}</style><header class=it></header><main class=it>Page</main>`

func TestFoldingResizingAndUnfolding(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, layoutShell)
	tab := app.Tab
	width, height := layoutViewport(tab)
	plain := harness.PlainTab(t, app.URL, width, height)
	const padding = "getComputedStyle(document.documentElement).scrollPaddingTop"
	wantSame(t, "the scroll padding", tab.Eval(padding), any("54px"))

	barChoose(tab, "Fold the bar")
	layoutMatches(t, tab, plain, 0)
	wantSame(t, "the scroll padding when folded", tab.Eval(padding), any("10px"))

	tab.Press("Unfold the bar")
	tab.Resize(900, 600)
	plain.Resize(900, 600-layoutInset)
	layoutMatches(t, tab, plain, layoutInset)
}

func TestPrintingLeavesTheBarOut(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, layoutShell)
	tab := app.Tab
	width, height := layoutViewport(tab)
	plain := harness.PlainTab(t, app.URL, width, height)

	var pdf struct{ Data string }
	harness.Must(t, tab.Call("Page.printToPDF", nil, &pdf))
	printed, err := base64.StdEncoding.DecodeString(pdf.Data)
	harness.Must(t, err)
	if !strings.Contains(string(printed), "/Count 1\n") {
		t.Error("a page as high as the paper was printed on more than one sheet")
	}

	tab.Do("Emulation.setEmulatedMedia", browsertest.Params{"media": "print"})
	tab.Lacks("toolbar", "Gloss")
	layoutMatches(t, tab, plain, 0)

	tab.Do("Emulation.setEmulatedMedia", browsertest.Params{"media": ""})
	plain.Resize(width, height-layoutInset)
	layoutMatches(t, tab, plain, layoutInset)
}

func layoutViewport(tab *harness.Tab) (width, height int) {
	var size [2]int
	tab.EvalInto("[innerWidth, innerHeight]", &size)
	return size[0], size[1]
}

// layoutMatches waits until the page in ours lies as it does in plain, but inset pixels further down.
func layoutMatches(t *testing.T, ours, plain *harness.Tab, inset int) {
	t.Helper()
	harness.Eventually(t, "the layouts to match", func() error {
		var got, want []float64
		ours.EvalInto(fmt.Sprintf(layoutMeasure, inset), &got)
		plain.EvalInto(fmt.Sprintf(layoutMeasure, 0), &want)
		same := len(got) == len(want) && len(want) > 2
		for i := 0; same && i < len(want); i++ {
			same = math.Abs(got[i]-want[i]) <= 1
		}
		if !same {
			return fmt.Errorf("got %v, want %v", got, want)
		}
		return nil
	})
}

// Changing an inherited property restyles the whole page, and the root's are taken off and put back at each look.
func TestThePageInheritsNothingButTheInset(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<header style="position:fixed;top:0"><b id=it>Text</b></header>`)
	app.Tab.WaitFor(`[...it.computedStyleMap()].filter(([name, value]) => name.startsWith('--gloss') && value != '0px').join() === '--gloss-inset,44px'`)
}
