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
	const limit = 100_000
	if size := len(MainScript); size >= limit {
		t.Errorf("the top frame's script is %d bytes; the limit is %d", size, limit)
	}
	if size := len(FrameScript); size >= limit/3 {
		t.Errorf("the frames' script is %d bytes; the limit is %d", size, limit/3)
	}
}
