package harness

import (
	"runtime/debug"
	"strings"
	"testing"
)

func TestATestThatOnlyWaitsForItsSubtestsHasNotHung(t *testing.T) {
	goroutine, _, _ := strings.Cut(string(debug.Stack()), "[")
	if stack := testStack(goroutine, t.Name()); !strings.Contains(stack, "watchdog_test.go") {
		t.Errorf("the running test is at %q", stack)
	}
	t.Run("parallel", func(sub *testing.T) {
		sub.Parallel()
		if stack := testStack(goroutine, t.Name()); stack != "" {
			sub.Errorf("the parent counts as running:\n%s", stack)
		}
	})
}
