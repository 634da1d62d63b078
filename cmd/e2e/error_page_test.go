package e2e

import (
	"net/http"
	"testing"
	"time"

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

func TestAServerThatComesBackCostsNoKeys(t *testing.T) {
	t.Parallel()
	p := harness.Open(t, "<h1>Orders</h1>")
	p.Site.Handle("/", func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "no upstream", http.StatusBadGateway) })
	p.Tab.Run("location.reload()")
	p.Tab.WaitFor("document.body.textContent.includes('no upstream')")
	text := "down"
	p.Tab.Draft(text)

	p.Site.Set("/", "<h1>Back</h1>")
	for probes := p.Site.Hits("/"); p.Site.Hits("/") < probes+3; text += "!" {
		p.Tab.Type("!")
		time.Sleep(50 * time.Millisecond) // A typist's pace.
	}
	if p.Tab.Eval("document.querySelector('h1')") != nil {
		t.Error("the page was loaded under the reviewer's hands")
	}
	p.Tab.WaitFor("document.querySelector('h1').textContent === 'Back'")
	p.Tab.Holds(harness.GeneralBox, text)
}
