package main

import (
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
)

// trial is one pin. Wanted and answer may be nil.
type trial struct {
	fate                   fate
	pinned, wanted, answer *element
}

type outcome string

const (
	found     outcome = "found"
	onWrapper outcome = "on a wrapper" // the found element only wraps the wanted element, or the reverse
	noMarker  outcome = "no marker"
	wrong     outcome = "wrong"
	unjudged  outcome = "not judged"
)

var outcomes = []outcome{found, onWrapper, noMarker, wrong, unjudged}

func (t trial) outcome() outcome {
	switch {
	case t.answer == nil:
		return noMarker
	case t.fate == undecided:
		return unjudged
	case t.answer == t.wanted:
		return found
	case t.wanted != nil && (wraps(t.answer, t.wanted) || wraps(t.wanted, t.answer)):
		return onWrapper
	}
	return wrong
}

func (t trial) print(repository string, e edit) {
	outcome := t.outcome()
	if outcome == found || (outcome == noMarker && t.wanted == nil) {
		return
	}
	fmt.Printf("%s, %s: %s %.8s %s\n", outcome, t.fate, repository, e.commit, e.path)
	show := func(role string, e *element) {
		if e != nil {
			fmt.Printf("\t%s #%d %.200s\n", role, e.index, strings.ReplaceAll(e.markup, "\n", " "))
		}
	}
	show("pinned", t.pinned)
	show("wanted", t.wanted)
	show("answer", t.answer)
}

type tally map[fate]map[outcome]int

func (t tally) add(one trial) {
	if t[one.fate] == nil {
		t[one.fate] = map[outcome]int{}
	}
	t[one.fate][one.outcome()]++
}

func (t tally) pins(f fate) (count int) {
	for _, some := range t[f] {
		count += some
	}
	return count
}

func (t tally) foundShare(f fate) string {
	if t[f][found] == 0 {
		return "none"
	}
	return fmt.Sprintf("%.1f%%", 100*float64(t[f][found])/float64(t.pins(f)))
}

func (t tally) print() {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprint(table, "\n\tpins\t")
	for _, o := range outcomes {
		fmt.Fprint(table, o, "\t")
	}
	fmt.Fprintln(table, "share found\t")
	for _, f := range fates {
		fmt.Fprint(table, f, "\t", t.pins(f), "\t")
		for _, o := range outcomes {
			fmt.Fprint(table, t[f][o], "\t")
		}
		fmt.Fprint(table, t.foundShare(f), "\t\n")
	}
	table.Flush()
}
