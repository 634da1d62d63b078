package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// tally counts what happened, by group and then by name.
type tally map[string]map[string]int

func (t tally) count(group, name string) { t.add(group, name, 1) }

func (t tally) add(group, name string, n int) {
	if t[group] == nil {
		t[group] = map[string]int{}
	}
	t[group][name] += n
}

func (t tally) merge(other tally) {
	for group, counts := range other {
		for name, n := range counts {
			t.add(group, name, n)
		}
	}
}

// String has a line for each group: its total, and then its parts.
func (t tally) String() string {
	var lines strings.Builder
	for _, group := range slices.Sorted(maps.Keys(t)) {
		total, parts := 0, []string{}
		for _, name := range slices.Sorted(maps.Keys(t[group])) {
			total += t[group][name]
			parts = append(parts, fmt.Sprint(name, " ", t[group][name]))
		}
		fmt.Fprintf(&lines, "%6d %s: %s\n", total, group, strings.Join(parts, ", "))
	}
	return lines.String()
}
