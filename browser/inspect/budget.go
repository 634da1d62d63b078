package inspect

import (
	"encoding/json"
	"slices"
	"strings"

	"gloss/browser/redact"
)

const (
	// budget is the bytes that Details may add to a verdict, so that ten pins stay under 20 KB.
	budget = 900
	// nesting is how far a target's keys are nested in a verdict.
	nesting = 4
)

// trims give up the least useful things first.
var trims = []func(*Details){
	keepRules(4),
	keepHTML(200),
	keepRules(3),
	keepRuleText(120),
	keepComponents(4),
	keepRules(2),
	keepHTML(140),
	keepComponents(3),
	keepRuleText(80),
	keepRules(1),
	keepHTML(80),
	keepRules(0),
	keepComponents(1),
	func(d *Details) { d.HTML, d.Name = "", "" },
	func(d *Details) { d.Source = nil },
}

// fit returns a copy of details, trimmed to the budget.
func fit(d Details) Details {
	d.Styles = slices.Clone(d.Styles)
	if d.Source != nil {
		d.Source = new(*d.Source)
	}
	for _, trim := range trims {
		if size(d) <= budget {
			break
		}
		trim(&d)
	}
	return d
}

// size measures details as a verdict prints them.
func size(d Details) int {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(strings.Repeat("  ", nesting-1), "  ")
	_ = encoder.Encode(d) // Strings and numbers cannot fail.
	return text.Len()
}

func keepHTML(length int) func(*Details) {
	return func(d *Details) { d.HTML = redact.Line(d.HTML, length) }
}

func keepRules(n int) func(*Details) {
	return func(d *Details) { d.Styles = d.Styles[:min(len(d.Styles), n)] }
}

func keepRuleText(length int) func(*Details) {
	return func(d *Details) {
		for i := range d.Styles {
			d.Styles[i].Text = redact.Line(d.Styles[i].Text, length)
		}
	}
}

func keepComponents(n int) func(*Details) {
	return func(d *Details) {
		if d.Source != nil {
			d.Source.Components = d.Source.Components[:min(len(d.Source.Components), n)]
		}
	}
}
