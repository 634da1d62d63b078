package bar

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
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

func TestEachModuleIsInTheRightScript(t *testing.T) {
	// A second copy of the signals or of the event listeners would not work with the first.
	homes := map[string]string{
		"node_modules/preact/":               "overlay",
		"src/ui/overlay/panels/":             "overlay",
		"node_modules/perfect-freehand/":     "tools",
		"src/ui/tools/":                      "tools",
		"node_modules/@preact/signals-core/": "main",
		"src/host/":                          "main",
	}
	for _, script := range bundle.Scripts {
		output := build(t, script)
		for prefix, home := range homes {
			if found := inputsUnder(output, prefix); len(found) > 0 != (script.Name == home) {
				t.Errorf("%s belongs in %s alone, and %s has %v", prefix, home, script.Path(), found)
			}
		}
		if script.Name == "overlay" && len(inputsUnder(output, "src/intercept.ts")) > 0 {
			t.Error("the overlay has its own copy of intercept: use the bar's")
		}
	}
}

func TestEachBundledPackageHasItsLicenceInTheManual(t *testing.T) {
	notices, err := os.ReadFile("../docs/third-party.md")
	if err != nil {
		t.Fatal(err)
	}
	packageFolder := regexp.MustCompile(`^node_modules/(@[^/]+/)?[^/]+`)
	for _, script := range bundle.Scripts {
		for _, input := range inputsUnder(build(t, script), "node_modules/") {
			licence, err := os.ReadFile(filepath.Join(packageFolder.FindString(input), "LICENSE"))
			if err != nil {
				t.Fatal(err)
			}
			if !bytes.Contains(notices, bytes.TrimSpace(licence)) {
				t.Errorf("docs/third-party.md lacks the licence of %s", input)
			}
		}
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
