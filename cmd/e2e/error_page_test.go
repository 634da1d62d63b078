package e2e

import (
	"net/http"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestTheBarWorksOnTheBrowsersErrorPage(t *testing.T) {
	t.Parallel()
	p := harness.Open(t, "<h1>Orders</h1>")
	p.Site.Handle("/", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	p.Tab.Run("location.reload()")
	p.Tab.WaitFor("location.protocol === 'chrome-error:'")

	if general, pinned := p.Comment("the page is down"), p.Pin("h1", "so it says"); general.Page != p.URL || pinned.Page != p.URL {
		t.Errorf("the comments are on %s and %s", general.Page, pinned.Page)
	}
	p.Tab.Draft("and it stays")
	p.Site.Set("/", "<h1>Back</h1>")
	p.Tab.WaitFor("document.querySelector('h1').textContent === 'Back'")
	p.Tab.Holds(harness.GeneralBox, "and it stays")
}
