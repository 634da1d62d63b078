package harness_test

import (
	"errors"
	"slices"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestAFailedScopeStopsAndCleansUp(t *testing.T) {
	var steps []string
	passed := harness.Scope(func(t harness.T) {
		t.Cleanup(func() { steps = append(steps, "first undone") })
		t.Cleanup(func() { steps = append(steps, "second undone") })
		harness.Must(t, errors.New("on purpose"))
		steps = append(steps, "went on")
	})
	if want := []string{"second undone", "first undone"}; passed || !slices.Equal(steps, want) {
		t.Errorf("passed: %v, after %q; want a failure after %q", passed, steps, want)
	}
}
