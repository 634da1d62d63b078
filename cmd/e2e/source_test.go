package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

// vueCard marks its paragraph as Vue would, had it been written in the file.
func vueCard(file string) string {
	return `<p id=price style="margin: 80px">$3</p><script>
		const ctx = {type: {__name: 'PriceCard', __file: ` + "`" + file + "`" + `}, vnode: {}}
		price.__vnode = ctx.subTree = {type: 'p', props: {id: 'price'}, children: '$3', el: price, ctx}</script>`
}

func writeCard(t *testing.T, dir string) (file string) {
	file = filepath.Join(dir, "PriceCard.vue")
	harness.Must(t, os.WriteFile(file, []byte("<template>\r\n\t<p id=\"price\">${{ n }}</p>\r\n</template>"), 0o600))
	return file
}

func TestTheReviewerSeesTheComponentAndItsLine(t *testing.T) {
	t.Parallel()
	app := harness.Shared(t).Project()
	app.Open(harness.Serve(t, harness.Pages{"/": vueCard(writeCard(t, app.Dir))}).URL + "/")
	app.Tab.Select()
	app.Tab.Hover(app.Tab.Box("#price").Centre())
	app.Tab.Says("PriceCard")

	app.Tab.Pick(app.Tab.Box("#price").Centre())
	app.Describe("Make it bold.")
	app.Tab.Press("Comments (1)")
	app.Tab.Says("PriceCard.vue:2")

	verdict := app.Submit()
	wantSame(t, "the source", verdict.Comments[0].Target.Source, &harness.Source{File: "PriceCard.vue", Line: 2, Column: 2, Components: []string{"PriceCard"}})
	wantSame(t, "the warnings", verdict.Warnings, nil)
}

func TestBothSidesAreWarnedOfAnotherCheckout(t *testing.T) {
	t.Parallel()
	world := harness.Shared(t)
	app, other := world.Project(), world.Project()
	writeCard(t, app.Dir)
	app.Open(harness.Serve(t, harness.Pages{"/": vueCard(writeCard(t, other.Dir))}).URL + "/")
	app.Pin("#price", "Make it bold.")
	app.Tab.Says("This page comes from another checkout")

	verdict := app.Submit()
	wantSame(t, "the checkout", verdict.Comments[0].Target.Checkout, other.Dir)
	wantWords(t, "the warnings", strings.Join(verdict.Warnings, " "), "another checkout")
}
