package inspect

import (
	"encoding/json"
	"slices"
	"strings"

	"gloss/browser/redact"
)

const (
	// budget is how many bytes Details may add to a verdict, so that ten pins stay under 25 KB.
	budget = 1400
	// usualFile is the maximum number of bytes of a source path that count against the budget, so that a long path does not
	// displace other details.
	usualFile = 240
	// nesting is how far a target's keys are nested in a verdict.
	nesting = 4
)

// A draft holds details that have not yet been trimmed to the budget.
type draft struct {
	Details
	// computed has the most useful values first.
	computed [][2]string
	// classEnd is the offset in HTML of the end of the element's class attribute.
	classEnd int
}

// trims are applied in order until the details fit, so the least useful details are removed first.
var trims = []func(*draft){
	keepComputed(12),
	keepRules(4),
	keepHTML(160),
	keepRules(3),
	keepRuleText(120),
	keepComputed(10),
	keepComponents(4),
	keepRules(2),
	keepHTML(100),
	keepComponents(3),
	keepUses(3),
	keepComputed(8),
	keepRuleText(80),
	keepHTML(40),
	keepUses(2),
	keepRules(1),
	keepComputed(6),
	keepComponents(2),
	keepUses(1),
	keepRules(0),
	keepComputed(3),
	keepComponents(1),
	keepHTML(len(`"…`)),
	func(d *draft) { d.Name, d.computed = "", nil },
	func(d *draft) { d.HTML = redact.Line(d.HTML, maxHTML) },
	func(d *draft) { d.HTML = "" },
	func(d *draft) { d.Source = nil },
}

// fit returns the details, trimmed to the budget.
func fit(d draft) Details {
	d.Styles = slices.Clone(d.Styles)
	if d.Source != nil {
		d.Source = new(*d.Source)
	}
	if _, classes, found := strings.Cut(d.HTML, ` class="`); found && !strings.Contains(d.HTML[:len(d.HTML)-len(classes)], ">") {
		d.classEnd = len(d.HTML) - len(classes) + max(0, strings.IndexByte(classes, '"'))
	}
	for _, trim := range trims {
		if size(d.details()) <= budget+d.pathExcess() {
			break
		}
		trim(&d)
	}
	return d.details()
}

func (d draft) pathExcess() (excess int) {
	if d.Source == nil {
		return 0
	}
	if len(d.Source.UsedAt) > 0 {
		excess = max(0, len(d.Source.UsedAt[0].File)-usualFile)
	}
	return excess + max(0, len(d.Source.File)-usualFile)
}

func (d draft) details() Details {
	if len(d.computed) > 0 {
		d.Computed = map[string]string{}
	}
	for _, pair := range d.computed {
		d.Computed[pair[0]] = pair[1]
	}
	return d.Details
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

// keepHTML keeps length bytes of HTML after the element's classes.
func keepHTML(length int) func(*draft) {
	return func(d *draft) { d.HTML = redact.Line(d.HTML, d.classEnd+length) }
}

func keepComputed(n int) func(*draft) {
	return func(d *draft) { d.computed = d.computed[:min(len(d.computed), n)] }
}

func keepRules(n int) func(*draft) {
	return func(d *draft) { d.Styles = d.Styles[:min(len(d.Styles), n)] }
}

func keepRuleText(length int) func(*draft) {
	return func(d *draft) {
		for i := range d.Styles {
			d.Styles[i].Text = redact.Line(d.Styles[i].Text, length)
		}
	}
}

func keepComponents(n int) func(*draft) {
	return func(d *draft) {
		if d.Source != nil {
			d.Source.Components = d.Source.Components[:min(len(d.Source.Components), n)]
		}
	}
}

func keepUses(n int) func(*draft) {
	return func(d *draft) {
		if d.Source != nil {
			d.Source.UsedAt = d.Source.UsedAt[:min(len(d.Source.UsedAt), n)]
		}
	}
}
