package lazyregexp

import "testing"

func TestAnInvalidExpressionPanicsInTestsEvenIfItIsNeverUsed(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("New accepted an unclosed group")
		}
	}()
	New(`(`)
}
