package bar

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"gloss/bar/bundle"
)

func build(t *testing.T, script bundle.Script) bundle.Output {
	t.Helper()
	output, err := script.Build()
	if err != nil {
		t.Fatal(err)
	}
	return output
}

// inputsUnder returns the files in a script whose paths start with prefix.
func inputsUnder(output bundle.Output, prefix string) (found []string) {
	for _, input := range output.Inputs {
		if strings.HasPrefix(input, prefix) {
			found = append(found, input)
		}
	}
	return found
}

func TestCommittedScriptsMatchTheirSource(t *testing.T) {
	for _, script := range bundle.Scripts {
		committed, err := os.ReadFile(script.Path())
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(committed, build(t, script).Code) {
			t.Errorf("%s is stale: run make generate", script.Path())
		}
		if script.Lazy && LazyScripts()[script.Name] != string(committed) {
			t.Errorf("LazyScripts lacks %s", script.Name)
		}
	}
}

func TestWhatRunsAtEveryPageLoadStaysSmall(t *testing.T) {
	const limit = 100_000
	if size := len(MainScript); size > limit {
		t.Errorf("main.js is %d bytes, and the limit is %d: move something to a lazy script", size, limit)
	}
}

func TestRealSessionsCarryNoDemo(t *testing.T) {
	const demo = "src/demo/"
	if len(inputsUnder(build(t, bundle.Script{Name: "demo/main"}), demo)) == 0 {
		t.Fatalf("the demo's own script has nothing from %s, so this test would miss it elsewhere", demo)
	}
	for _, script := range bundle.Scripts {
		if found := inputsUnder(build(t, script), demo); len(found) > 0 {
			t.Errorf("%s includes %v", script.Path(), found)
		}
	}
}
