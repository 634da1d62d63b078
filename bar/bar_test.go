package bar

import (
	"bytes"
	"os"
	"testing"

	"gloss/bar/bundle"
)

func TestCommittedScriptsMatchTheirSource(t *testing.T) {
	for output, entry := range bundle.Outputs {
		want, err := bundle.Build(entry)
		if err != nil {
			t.Fatal(err)
		}
		got, err := os.ReadFile(output)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(got, want) {
			t.Errorf("%s is stale: run make generate", output)
		}
	}
}

func TestInjectedScriptsStaySmall(t *testing.T) {
	for _, c := range []struct {
		name, script string
		limit        int
	}{
		{"what every tab gets", MainScript + FrameScript, 100_000},
		{"what every frame gets", FrameScript, 8_000},
		{"what a frame fetches to pick or follow", PickerScript, 45_000},
	} {
		if len(c.script) >= c.limit {
			t.Errorf("%s is %d bytes; the limit is %d", c.name, len(c.script), c.limit)
		}
	}
}
