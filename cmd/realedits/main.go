// Realedits measures how well pins find their elements again after the commits of public repositories. It pins elements
// of a page as it was before a commit, looks for them in the page after it, and compares the answers with git's diff.
// Chromium only parses the pages: none of their scripts run, and nothing is loaded.
//
//	go run ./cmd/realedits -clones DIR cmd/realedits/held-out.txt
//
// Each line of the list has a GitHub repository, whose clone is DIR/OWNER/NAME, and the last commit to use.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"gloss/bar/bundle"
	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

// pinsPerFate keeps a commit that restyles a whole page from outweighing the rest.
const pinsPerFate = 5

func main() {
	clones := flag.String("clones", "", "the folder that has the clones")
	commits := flag.Int("commits", 60, "how many commits to take from each repository, at most")
	verbose := flag.Bool("v", false, "print each pin that is lost or wrong, or has a marker that the diff cannot judge")
	flag.Parse()
	if *clones == "" || flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}
	os.Exit(harness.Main(harness.Program(func(t harness.T) {
		list, err := os.ReadFile(flag.Arg(0))
		harness.Must(t, err)
		tab := openMatcher(t)
		total := tally{}
		for line := range strings.Lines(string(list)) {
			repository, tip, _ := strings.Cut(strings.TrimSpace(line), " ")
			clone := filepath.Join(*clones, repository)
			if _, err := os.Stat(clone); err != nil {
				t.Fatalf("no clone of %s: run git clone --bare https://github.com/%[1]s %s", repository, clone)
			}
			own, history := tally{}, edits(t, clone, tip, *commits)
			for _, edit := range history {
				for _, trial := range try(t, tab, edit) {
					own.add(trial)
					total.add(trial)
					if *verbose {
						trial.print(repository, edit)
					}
				}
			}
			fmt.Printf("%s: %d commits, %s of edited elements found\n", repository, len(history), own.foundShare(edited))
		}
		total.print()
	})))
}

// openMatcher opens a tab that has the functions of bar/src/anchor/testing/entry.ts.
func openMatcher(t harness.T) *browsertest.Tab {
	script, err := bundle.Build(filepath.Join(harness.Checkout(t), "bar/src/anchor/testing/entry.ts"))
	harness.Must(t, err)
	tab := harness.PlainBrowser(t).NewTab(t)
	tab.Run(string(script))
	return tab
}

// try pins a few elements of each fate, and looks for them in the edited page.
func try(t harness.T, tab *browsertest.Tab, e edit) []trial {
	var trials []trial
	pinned := []int{}
	counts := map[fate]int{}
	for _, old := range shuffled(e.commit, e.before.elements) {
		if fate := e.fateOf(old); old.pickable && counts[fate] < pinsPerFate {
			counts[fate]++
			trials = append(trials, trial{fate: fate, pinned: old, wanted: e.successor[old]})
			pinned = append(pinned, old.index)
		}
	}
	arguments, err := json.Marshal([]any{e.before.html, e.after.html, pinned})
	harness.Must(t, err)
	var answers []*int
	tab.EvalInto(fmt.Sprintf("anchors.followNumbered(...%s)", arguments), &answers)
	for i, answer := range answers {
		switch {
		case answer == nil:
		case *answer < 0: // The pin landed on something that the diff does not cover.
			trials[i].answer = &element{index: *answer, markup: "an element with no number, such as <html>"}
		default:
			trials[i].answer = e.after.elements[*answer]
		}
	}
	return trials
}
