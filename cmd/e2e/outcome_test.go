package e2e

// Whether look and the After find the suggested text and the adjusted styles.

import (
	"fmt"
	"testing"

	"gloss/cmd/internal/harness"
)

func outcomes(app *harness.Project) (lines []string) {
	var report struct {
		Comments []struct {
			Met   *bool
			Unmet []struct{ Property, Wanted, Got string }
		}
	}
	app.Gloss("look").Exits(0).Decode(&report)
	for _, c := range report.Comments {
		if c.Met == nil {
			lines = append(lines, "left out")
		} else {
			lines = append(lines, fmt.Sprint(*c.Met, " ", c.Unmet))
		}
	}
	return lines
}

func TestLookAndChangesSayWhetherTheRequestWasMet(t *testing.T) {
	t.Parallel()
	page := func(row, style string) string {
		return `<style>body > * { display: block; margin: 20px 600px 20px 20px } li { text-transform: uppercase }
			h1 { font-size: 20px; color: black; transition: color 9s; ` + style + ` } h1:hover { color: gray }</style>
			<ul><li>Apples<li>` + row + `<li>Plums</ul><h1>Orders</h1><p>Total</p>`
	}
	app := harness.Open(t, page("Pears", ""))
	tab := app.Tab
	tab.Pick(tab.Box("li:nth-child(2)").Centre())
	editText(tab, "Pears", "Quinces")
	addShown(tab)
	tab.Pick(tab.Box("h1").Centre())
	tab.Press("Adjust")
	adjust(tab, "font-size", "32")
	adjust(tab, "color", "red")
	adjust(tab, "padding", "8 16")
	addShown(tab)
	app.Pin("p", "Only words")
	app.Submit()

	app.Site.Set("/", page("Quinces", "font-size: 2rem; color: oklch(0.62796 0.25768 29.234); padding: 0.5rem 1rem"))
	wantSame(t, "with the same values in other units", outcomes(app), []string{"true []", "true []", "left out"})

	app.Site.Set("/", page("Pears", "font-size: 28px; color: red; padding: 8px"))
	wantSame(t, "with other values", outcomes(app), []string{
		"false [{text Quinces Pears}]", "false [{font-size 32px 28px} {padding 8px 16px 8px}]", "left out",
	})
	app.OK("reply", "c2")
	app.OK("ready")
	tab.Press("Changes")
	tab.Press("Slide for comment 2, new")
	tab.Says("not as asked")
	tab.Says("28px")
}

func TestAFocusStyleIsNotReportedAsTheOutcome(t *testing.T) {
	t.Parallel()
	page := func(style string) string {
		return `<style>input { margin: 80px; font-size: 20px; ` + style + ` } input:focus { background: lime }</style><input>`
	}
	app := harness.Open(t, page("background: white"))
	tab := app.Tab
	tab.ClickOn("input")
	tab.Pick(tab.Box("input").Centre())
	tab.Press("Adjust")
	adjust(tab, "font-size", "32")
	adjust(tab, "background-color", "yellow")
	addShown(tab)
	app.Submit()

	app.Site.Set("/", page("background: yellow; font-size: 28px"))
	wantSame(t, "the outcome", outcomes(app), []string{"false [{font-size 32px 28px}]"})
}
