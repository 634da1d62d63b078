package sessions

// The text and the styles that the reviewer wants an element to have.

import (
	"reflect"
	"strings"
)

// Adjustment is a style that the reviewer changed on the page.
type Adjustment struct {
	Property string `json:"property" jsonschema:"The CSS property."`
	From     string `json:"from" jsonschema:"Its computed value before the change, without hover or focus styles."`
	To       string `json:"to" jsonschema:"The value that the reviewer wants, written as a computed value."`
	Variable string `json:"variable,omitempty" jsonschema:"The page's CSS variable that the reviewer chose for the new value."`
}

// Declaration is the rule that gives one of an element's properties its value.
type Declaration struct {
	Selector     string `json:"selector,omitempty" jsonschema:"The selector of the rule that sets the property now."`
	File         string `json:"file,omitempty" jsonschema:"The style sheet that holds that rule."`
	Line         int    `json:"line,omitempty" jsonschema:"Where that rule starts, counted from 1."`
	FromVariable string `json:"fromVariable,omitempty" jsonschema:"The CSS variable that the rule takes the value from."`
}

// LocatedAdjustment is an adjustment with the rule to edit, if that is known.
type LocatedAdjustment struct {
	Adjustment
	Declaration
}

// Wanted is the text and styles that a comment requests for its target, in the form that the agent receives. It
// is empty in a stored pin.
type Wanted struct {
	Suggestion       *string             `json:"suggestion,omitempty" jsonschema:"The text that the reviewer wants in place of the quote, or else of all the element's text. Empty to remove it."`
	Adjustments      []LocatedAdjustment `json:"adjustments,omitempty" jsonschema:"The styles that the reviewer wants the element to have."`
	WantedScreenshot string              `json:"wantedScreenshot,omitempty" jsonschema:"Absolute path of a PNG of the element and its surroundings, with the suggestion and the adjustments previewed."`
}

// wanted returns what the comment asks of its element. The comment must have a pin. folder holds its pictures.
func (c Comment) wanted(folder string) Wanted {
	if c.Shown == nil {
		return Wanted{}
	}
	wanted := Wanted{Suggestion: c.Shown.Suggestion, WantedScreenshot: PathOf(folder, c.WantedPicture)}
	for _, adjustment := range c.Shown.Adjustments {
		wanted.Adjustments = append(wanted.Adjustments, LocatedAdjustment{adjustment, c.Pin.Declarations[adjustment.Property]})
	}
	return wanted
}

// wantedPicture returns the note's own preview picture. If the note has none, it returns the edited comment's picture,
// provided that the suggestion and the adjustments are unchanged.
func (n Note) wantedPicture(original Comment) string {
	before, now := original.Shown, n.Shown
	if n.WantedPicture == "" && before != nil && now != nil &&
		reflect.DeepEqual(before.Suggestion, now.Suggestion) && reflect.DeepEqual(before.Adjustments, now.Adjustments) {
		return original.WantedPicture
	}
	return n.WantedPicture
}

func describeSuggestion(text *string) string {
	switch {
	case text == nil:
		return ""
	case *text == "":
		return "Remove the text."
	}
	return "Change the text to “" + *text + "”."
}

func describeAdjustments(adjustments []Adjustment) string {
	lines := make([]string, len(adjustments))
	for i, a := range adjustments {
		to := a.To
		if a.Variable != "" {
			to = "var(" + a.Variable + "), which is " + a.To
		}
		lines[i] = "Change " + a.Property + " from " + a.From + " to " + to + "."
	}
	return strings.Join(lines, "\n")
}
