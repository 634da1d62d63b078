package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gloss/browser/browsertest"
	"gloss/browser/inspect/devapp"
	"gloss/cmd/internal/harness"
)

func TestContextOfAPlainPage(t *testing.T) {
	t.Parallel()
	site := harness.Serve(t, harness.Pages{
		"/": `<link rel=stylesheet href=/site.css><button class=pay aria-label="Pay now">Pay</button><script>
			for (const _ of [1, 2, 3]) console.error('cart is empty')
			fetch('/missing?token=abc').then(() => { window.asked = true })
			null.total</script>`,
		"/site.css": "body { margin: 80px }\n\n.pay { color: red; height: 10vh }",
	})
	app := harness.Shared(t).OpenURL(site.URL + "/")
	app.Tab.WaitFor("window.asked")
	app.Pin("button", "Wrong colour.")

	verdict := app.Submit()
	target := verdict.Comments[0].Target
	wantSame(t, "the markup", target.HTML, `<button class="pay" aria-label="Pay now">Pay</button>`)
	wantSame(t, "the role and name", []string{target.Role, target.Name}, []string{"button", "Pay now"})
	wantSame(t, "the source", target.Source, nil)
	wantSame(t, "the rules", target.Styles, []harness.Style{{Selector: ".pay", File: site.URL + "/site.css", Line: 3, Text: "color: red; height: 10vh"}})
	slices.SortFunc(verdict.Problems, func(a, b harness.Problem) int { return strings.Compare(a.Kind, b.Kind) })
	wantSame(t, "the problems", verdict.Problems, []harness.Problem{
		{Kind: "console", Text: "cart is empty", URL: app.URL, Count: 3},
		{Kind: "exception", Text: "Uncaught TypeError: Cannot read properties of null (reading 'total')", URL: app.URL, Count: 1},
		{Kind: "request", Text: "404 Not Found", URL: site.URL + "/missing?token=***", Count: 1},
	})

	site.Set("/", "<button>Pay</button>")
	app.OK("ready")
	app.Comment("Better.")
	wantSame(t, "the problems since ready", app.Submit().Problems, nil)
}

func TestContextInsideAFrameAndADialog(t *testing.T) {
	t.Parallel()
	site := harness.Serve(t, harness.Pages{"/inner": "<style>button { position: fixed; inset: 0; width: 100%; height: 100% }</style><button>Inside</button>"})
	site.Set("/", `<iframe src="`+site.CrossSiteURL()+`/inner" onload="window.loaded = true"></iframe><dialog style="padding: 80px">Sure?</dialog>`)
	app := harness.Shared(t).OpenURL(site.URL + "/")
	app.Tab.WaitFor("window.loaded")
	app.Tab.Select()
	hoverInFrame(app.Tab, app.Tab.Box("iframe").Centre(), "button", 300, 150)
	app.Pin("iframe", "In the frame.")
	app.Tab.Run("document.querySelector('dialog').showModal()")
	app.Tab.WaitFor("document.querySelector('dialog gloss-bar')")
	app.Pin("dialog", "In the dialog.")

	comments := app.Submit().Comments
	framed := comments[0].Target
	wantSame(t, "the framed element", []any{framed.HTML, framed.Name, len(framed.Styles)}, []any{"<button>Inside</button>", "Inside", 1})
	wantSame(t, "the dialog", comments[1].Target.HTML, `<dialog style="padding: 80px" open>Sure?</dialog>`)
}

func TestContextThatIsSlowDoesNotCostTheRest(t *testing.T) {
	t.Parallel()
	site := harness.Serve(t, harness.Pages{"/": "<style>button { margin: 80px } /*# sourceMappingURL=/map */</style><button>Pay</button>"})
	site.Handle("/map", harness.NeverAnswer)
	app := harness.Shared(t).OpenURL(site.URL + "/")
	pin := app.Pin("button", "Wrong colour.").Pin
	wantSame(t, "the markup and name", []string{pin.HTML, pin.Name}, []string{"<button>Pay</button>", "Pay"})
	browsertest.Until(t, "the map to be asked for", func() bool { return site.Hits("/map") > 0 })
}

func TestContextOfTenPinsStaysUnder25KB(t *testing.T) {
	t.Parallel()
	var page strings.Builder
	page.WriteString("<style>")
	for i := range 20 {
		fmt.Fprintf(&page, ".card:not(.some-other-state-%d) { %s }\n", i, strings.Repeat("font-family: system-ui, sans-serif; ", 10))
	}
	page.WriteString("</style>")
	for i := range 10 {
		fmt.Fprintf(&page, `<button id=card%d class="card %s" style="width: 45%%; margin: 16px">%s</button>`,
			i, strings.Repeat("utility-class ", 30), strings.Repeat("A long label. ", 15))
	}
	app := harness.Open(t, page.String())
	for i := range 10 {
		app.Pin(fmt.Sprintf("#card%d", i), "This needs more room around it, and a quieter colour than the one beside it.")
	}
	app.Send()

	printed := app.Gloss("wait").Exits(0)
	for _, comment := range printed.Verdict().Comments {
		if comment.Target.HTML == "" || len(comment.Target.Styles) == 0 {
			t.Errorf("%s has too little context: %+v", comment.ID, comment.Target)
		}
	}
	if size := len(printed.Stdout); size >= 25_000 {
		t.Errorf("the verdict is %d bytes:\n%s", size, printed.Stdout)
	}
}

func TestContextLeavesSecretsOut(t *testing.T) {
	t.Parallel()
	const secret = "correct-horse-battery"
	app := harness.Open(t, strings.ReplaceAll(`
		<form style="padding: 80px"><input type=hidden name=csrf value=SECRET><input id=password type=password value=SECRET></form>
		<script>document.cookie = 'sid=SECRET'
		console.error('refused', document.cookie, {Authorization: 'Bearer SECRET'})
		fetch('/private?api_key=SECRET', {headers: {Authorization: 'Bearer SECRET'}})</script>`, "SECRET", secret))
	app.Pin("#password", "Too narrow.")
	app.Pin("form", "Too plain.")
	app.Send()

	printed := app.Gloss("wait").Exits(0)
	if verdict := printed.Verdict(); len(verdict.Problems) != 2 || !strings.Contains(verdict.Comments[1].Target.HTML, "password") || strings.Contains(printed.Stdout, secret) {
		t.Errorf("the verdict is:\n%s", printed.Stdout)
	}
	harness.Must(t, filepath.WalkDir(app.World.Home, func(path string, entry fs.DirEntry, _ error) error {
		if entry == nil || !entry.Type().IsRegular() || !strings.Contains(path, app.ID()) {
			return nil
		}
		if content, _ := os.ReadFile(path); strings.Contains(string(content), secret) {
			t.Errorf("%s holds the secret", path)
		}
		return nil
	}))
}

func openFrameworkApp(t *testing.T, name string) (*devapp.App, *harness.Project) {
	dev := devapp.Install(t, name)
	url := dev.Dev()
	app := harness.Shared(t).ProjectAt(dev.Dir, "")
	app.Open(url)
	app.Tab.WaitFor("Object.keys(price).length") // React has taken it over.
	return dev, app
}

// pinForSource waits until the pin has its source, for which a dev server on a busy machine may need a second try.
func pinForSource(app *harness.Project, element, text string) {
	id := app.Pin(element, text).ID
	app.StateWhen("the source of "+element, func(state harness.State) bool {
		return slices.ContainsFunc(state.Comments, func(c harness.Comment) bool { return c.ID == id && c.Pin.Source != nil && c.Pin.Source.Line > 0 })
	})
}

func TestContextOnNextWithoutAHydrationError(t *testing.T) {
	t.Parallel()
	_, app := openFrameworkApp(t, "next")
	app.Tab.ClickOn("#count")
	app.Tab.WaitFor("count.textContent === '1'")
	pinForSource(app, "#count", "A client component.") // First, since the price's marker lies on it.
	pinForSource(app, "#price", "A server component.")

	verdict := app.Submit()
	wantSame(t, "the server's source", verdict.Comments[1].Target.Source, &harness.Source{File: "app/page.jsx", Line: 4, Column: 10, Components: []string{"ServerCard", "Page"},
		UsedAt: []harness.Use{{Component: "ServerCard", File: "app/page.jsx", Line: 10}}})
	wantSame(t, "the client's source", verdict.Comments[0].Target.Source, &harness.Source{File: "app/Counter.jsx", Line: 6, Column: 10, Components: []string{"Counter", "Page"},
		UsedAt: []harness.Use{{Component: "Counter", File: "app/page.jsx", Line: 11}}})
	wantSame(t, "the problems", verdict.Problems, nil)
}

func TestContextThroughAHotUpdateOnVite(t *testing.T) {
	t.Parallel()
	dev, app := openFrameworkApp(t, "react19")
	pinForSource(app, "#price", "Say that it is each.")
	wantSame(t, "the line", app.Submit().Comments[0].Target.Source.Line, 5)

	app.Tab.Run("window.sameDocument = true")
	dev.Edit("src/Card.jsx", `  return <span id="price"`, "\n"+`  return <span title="Each" id="price"`)
	app.Tab.WaitFor("price.title")
	app.OK("ready", "--no-reload")
	wantSame(t, "that the page was not reloaded", app.Tab.Eval("window.sameDocument"), any(true))

	pinForSource(app, "#price", "And in bold.")
	verdict := app.Submit()
	source := verdict.Comments[0].Target.Source
	wantSame(t, "the source after the edit", []any{source.File, source.Line, source.Column}, []any{"src/Card.jsx", 6, 10})
	wantSame(t, "its use after the edit", source.UsedAt[0], harness.Use{Component: "Price", File: "src/Card.jsx", Line: 12})
	wantSame(t, "the problems", verdict.Problems, nil)
}
