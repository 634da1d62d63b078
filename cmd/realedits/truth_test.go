package main

import (
	"slices"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

// The element that is asked about is given by its tag and text, and so is the answer.
func TestTruth(t *testing.T) {
	const fruit = `<ul><li>Apples<li>Pears<li>Plums</ul>`
	for _, test := range []struct {
		name, before, after, pinned string
		fate                        fate
		successor                   string
	}{
		{"a row is added above", fruit, `<ul><li>Apples<li>Figs<li>Pears<li>Plums</ul>`, "li Pears", untouched, "li Pears"},
		{"the list around it", fruit, `<ul><li>Apples<li>Plums</ul>`, "ul Apples Pears Plums", holdsEdit, "ul Apples Plums"},
		{"removed", fruit, `<ul><li>Apples<li>Plums</ul>`, "li Pears", removed, ""},
		{"reworded", fruit, `<ul><li>Apples<li>Figs<li>Plums</ul>`, "li Pears", edited, "li Figs"},
		{"sorted", fruit, `<ul><li>Plums<li>Pears<li>Apples</ul>`, "li Apples", untouched, "li Apples"},
		{"restyled", fruit, `<ul><li>Apples<li class=ripe>Pears<li>Plums</ul>`, "li Pears", edited, "li Pears"},
		{"retagged", `<h1>Hi</h1><p>Bye</p>`, `<h2>Hi</h2><p>Bye</p>`, "h1 Hi", edited, "h2 Hi"},
		{"wrapped", `<h1>Hi</h1><p>Bye</p>`, `<header><h1>Hi</h1></header><p>Bye</p>`, "h1 Hi", edited, "h1 Hi"},
		{"moved and reworded", fruit, `<p>Ripe pears</p><ul><li>Apples<li>Plums</ul>`, "li Pears", undecided, ""},
		{"one of two new rows", fruit, `<ul><li>Apples<li>Figs<li>Dates<li>Plums</ul>`, "li Pears", undecided, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			before, err := parsePage(test.before)
			harness.Must(t, err)
			after, err := parsePage(test.after)
			harness.Must(t, err)
			truth, err := newTruth(before, after)
			harness.Must(t, err)

			pinned := before.elements[slices.IndexFunc(before.elements, func(e *element) bool { return nameOf(e) == test.pinned })]
			if fate, successor := truth.fateOf(pinned), nameOf(truth.successor[pinned]); fate != test.fate || successor != test.successor {
				t.Errorf("got %s and %q, want %s and %q", fate, successor, test.fate, test.successor)
			}
		})
	}
}

func nameOf(e *element) string {
	if e == nil {
		return ""
	}
	tag, _, _ := strings.Cut(e.markup[1:], "\n")
	return tag + " " + e.text
}
