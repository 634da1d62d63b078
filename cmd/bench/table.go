package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// row is one measurement of Gloss, and its goal.
type row struct {
	what    string
	figure  float64
	unit    string
	against string  // what the figure is compared with, if anything
	other   float64 // its figure; 0 if it was not measured
	goal    goal
	isCost  bool // show the difference between figure and other, instead of their ratio
}

// goal is one of: a factor by which Gloss is better, a factor by which it may be worse, or a limit on the figure itself.
type goal struct{ better, within, under float64 }

func (r row) cells() []string {
	cells := []string{r.what, amount(r.figure, r.unit), "", "", "", ""}
	judge := func(goal string, met bool) {
		cells[4], cells[5] = goal, map[bool]string{true: "yes", false: "no"}[met]
	}
	if r.goal.under > 0 {
		judge(fmt.Sprintf("under %g %s", r.goal.under, r.unit), r.figure < r.goal.under)
	}
	if r.other == 0 {
		return cells
	}
	cells[2] = r.against + ": " + amount(r.other, r.unit)
	if r.isCost {
		cells[3] = fmt.Sprintf("%+.0f %s", r.figure-r.other, r.unit)
		return cells
	}
	if r.goal.within > 0 {
		cells[3] = fmt.Sprintf("%.2f× as much", r.figure/r.other)
		judge(fmt.Sprintf("at most %g×", r.goal.within), r.figure/r.other <= r.goal.within)
		return cells
	}
	cells[3] = fmt.Sprintf("%.1f× better", r.other/r.figure)
	if r.figure > r.other {
		cells[3] = fmt.Sprintf("%.1f× worse", r.figure/r.other)
	}
	if r.goal.better > 0 {
		judge(fmt.Sprintf("%g× better", r.goal.better), r.other/r.figure >= r.goal.better)
	}
	return cells
}

func amount(figure float64, unit string) string {
	decimals := 0
	if figure < 100 && figure != float64(int(figure)) {
		decimals = 1
	}
	return strconv.FormatFloat(figure, 'f', decimals, 64) + " " + unit
}

// format writes a Markdown table that also reads well in a terminal.
func format(rows []row) string {
	lines := [][]string{{"What", "Gloss", "Beside", "Ratio", "Goal", "Met"}}
	for _, row := range rows {
		lines = append(lines, row.cells())
	}
	widths, rule := make([]int, len(lines[0])), make([]string, len(lines[0]))
	for i := range widths {
		for _, line := range lines {
			widths[i] = max(widths[i], utf8.RuneCountInString(line[i]))
		}
		rule[i] = strings.Repeat("-", widths[i])
	}
	var table strings.Builder
	for _, line := range slices.Insert(lines, 1, rule) {
		for i, cell := range line {
			fmt.Fprintf(&table, "| %-*s ", widths[i], cell)
		}
		table.WriteString("|\n")
	}
	return table.String()
}

func median(figures []float64) float64 { return slices.Sorted(slices.Values(figures))[len(figures)/2] }

// medianOf takes a measurement several times.
func medianOf(times int, measure func() float64) float64 {
	figures := make([]float64, times)
	for i := range figures {
		figures[i] = measure()
	}
	return median(figures)
}

func ms(d time.Duration) float64 { return d.Seconds() * 1000 }
