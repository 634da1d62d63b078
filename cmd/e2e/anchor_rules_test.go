package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gloss/bar/bundle"
	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

var (
	corpusSeed = flag.Int("corpus.seed", 1, "the first seed of the corpus of edits")
	corpusSize = flag.Int("corpus.size", 1000, "how many of its seeds to try")
)

// anchorBench is a plain tab that has the anchoring functions, and nothing else of Gloss.
type anchorBench struct{ *browsertest.Tab }

func newAnchorBench(t *testing.T) anchorBench {
	t.Helper()
	script, err := bundle.Build(filepath.Join(harness.Checkout(t), "bar/src/anchor/testing/entry.ts"))
	harness.Must(t, err)
	tab := harness.PlainBrowser(t).Open(t, harness.Serve(t, harness.Pages{"/": "<body>"}).URL)
	tab.Run(string(script))
	return anchorBench{tab}
}

// call calls one of the functions in bar/src/anchor/testing/entry.ts.
func (b anchorBench) call(t *testing.T, result any, function string, arguments ...any) {
	t.Helper()
	list, err := json.Marshal(arguments)
	harness.Must(t, err)
	b.With(t).EvalInto(fmt.Sprintf("anchors.%s(...%s)", function, list), result)
}

// TestAnchorCorpus pins an element of a generated page, edits the page at random, and looks for the element again. Its
// limits are far enough from the usual rates to hold for any seed at the default size. It needs no layout, but happy-dom
// takes several times as long as Chromium.
func TestAnchorCorpus(t *testing.T) {
	t.Parallel()
	type trial struct {
		Seed, Bytes             int
		Edits                   []string
		Outcome, Pinned, Answer string
	}
	bench := newAnchorBench(t)
	outcomes := map[string]int{}
	var sizes []int
	const batch = 250
	for done := 0; done < *corpusSize; done += batch {
		var trials []trial
		bench.call(t, &trials, "trials", *corpusSeed+done, min(batch, *corpusSize-done))
		for _, one := range trials {
			outcomes[one.Outcome]++
			sizes = append(sizes, one.Bytes)
			if one.Outcome == "wrong" {
				t.Logf("seed %d (%s): the pin on\n\t%s\nlanded on\n\t%s", one.Seed, strings.Join(one.Edits, ", "), one.Pinned, one.Answer)
			}
		}
	}

	slices.Sort(sizes)
	found := 100 * float64(outcomes["found"]) / float64(outcomes["found"]+outcomes["lost"])
	t.Logf("%.1f%% of survivors found: %v; a pin stores %d bytes (median), %d at most", found, outcomes, sizes[len(sizes)/2], slices.Max(sizes))
	if found < 93.5 {
		t.Errorf("found %.1f%% of the elements that survived, want at least 93.5%%", found)
	}
	if wrong := 100 * float64(outcomes["wrong"]) / float64(*corpusSize); wrong > 0.5 {
		t.Errorf("%.1f%% of the pins found a wrong element, want at most 0.5%%", wrong)
	}
	if outcomes["gone"] < *corpusSize/5 {
		t.Errorf("only %d of %d edits removed the element, too few to tempt a wrong match", outcomes["gone"], *corpusSize)
	}
	if size := sizes[len(sizes)*99/100]; size > 1200 {
		t.Errorf("one pin in a hundred stores %d bytes or more, want at most 1,200", size)
	}
}

// These cases depend on the browser's own parser or selector engine. The rest are in bar/src/anchor/selector.test.ts.
func TestAnchorSelectors(t *testing.T) {
	t.Parallel()
	bench := newAnchorBench(t)
	for _, test := range []struct{ html, want string }{
		{`<button id=radix-_r_4_ aria-label='Say "hi"' it></button><button></button>`, `button[aria-label="Say \"hi\""]`},
		{`<form id=trip><input name=id><input name=children><p></p><p it></p></form>`, `#trip > p:nth-of-type(2)`},
		{`<svg><foreignObject></foreignObject><foreignObject it></foreignObject></svg>`, `svg > foreignObject:nth-of-type(2)`},
		{`<o:p it></o:p>`, `o\:p`},
		{`<x-a><template shadowrootmode=open><div it><div></div></div></template></x-a>`, `:host > div`},
	} {
		var got struct {
			Selector string
			Alone    bool
		}
		if bench.call(t, &got, "selector", test.html); got.Selector != test.want || !got.Alone {
			t.Errorf("%s:\n\tgot %s (matches it alone: %v), want %s", test.html, got.Selector, got.Alone, test.want)
		}
	}
}
