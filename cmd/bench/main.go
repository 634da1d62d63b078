// Bench measures Gloss with real windows under Xvfb, beside two alternatives, and
// prints a table of figures, ratios and goals. It needs Linux, npm and a quiet machine.
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"gloss/cmd/internal/harness"
)

// group is a measurement, which gives one or more rows.
type group struct {
	name    string
	measure func(*bench) []row
}

var groups = []group{
	{"open", measureOpen},
	{"status", measureStatus},
	{"memory", measureMemory},
	{"rounds", measureMemoryAfterRounds},
	{"busy", measureBusyPage},
	{"submit", measureSubmit},
	{"ready", measureReady},
	{"pin", measurePin},
	{"look", measureLook},
	{"comments", measureManyComments},
	{"sessions", measureManySessions},
	{"remote", measureRemote},
	{"idle", measureIdle},
	{"load", measurePageLoad},
	{"size", measureScripts},
}

func main() {
	var names []string
	for _, group := range groups {
		names = append(names, group.name)
	}
	rows := flag.String("rows", strings.Join(names, ","), "the `names` of the rows to measure")
	alone := flag.Bool("alone", false, "measure Gloss without the alternatives, as when tuning it")
	flag.Parse()
	chosen := strings.Split(*rows, ",")
	if flag.NArg() > 0 || slices.ContainsFunc(chosen, func(name string) bool { return !slices.Contains(names, name) }) {
		flag.Usage()
		os.Exit(2)
	}
	os.Exit(harness.Main(harness.Program(func(t harness.T) { run(t, chosen, *alone) })))
}

// bench is the environment of one measurement. Whatever the measurement starts through t is stopped when it ends.
type bench struct {
	t       harness.T
	display *harness.Desktop
	alone   bool
	trials  map[string]trial // by tool; three groups read them
}

func run(t harness.T, chosen []string, alone bool) {
	harness.Binary(t)
	display, trials := harness.NewDisplay(t), map[string]trial{}
	var table []row
	for _, group := range groups {
		if !slices.Contains(chosen, group.name) {
			continue
		}
		t.Logf("Measuring %s…", group.name)
		if !harness.Scope(func(t harness.T) { table = append(table, group.measure(&bench{t, display, alone, trials})...) }) {
			t.Errorf("%s could not be measured", group.name)
		}
	}
	fmt.Printf("\n%s\n\n%s", describeMachine(t), format(table))
}

// world is a new GLOSS_HOME whose windows are real.
func (b *bench) world() *harness.World { return harness.Private(b.t, b.display.Env()...) }

// withTab attaches to the tab only while act runs. Finding the bar's controls turns on the
// accessibility tree, which slows the page until we detach.
func (b *bench) withTab(app *harness.Project, act func(app *harness.Project)) {
	if !harness.Scope(func(t harness.T) { act(app.With(t)) }) {
		b.t.Fatalf("the bar could not be used")
	}
}
