package harness

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"time"
)

// hangLimit is several times what the longest test needs with the race detector.
const hangLimit = 5 * time.Minute

// watchForHang ends the process if a test blocks outside the harness, whose own waits all have a time limit. Go's limit
// is for the whole package, and Go cannot stop one test. A [Program] may run for as long as it likes.
func watchForHang(t T) {
	test, ok := t.(interface{ Name() string })
	if !ok {
		return
	}
	goroutine, _, _ := strings.Cut(string(debug.Stack()), "[")
	timer := time.AfterFunc(hangLimit, func() {
		if stack := testStack(goroutine, test.Name()); stack != "" {
			fmt.Fprintf(os.Stderr, "--- FAIL: %s has not ended after %v. It is at:\n%s\n", test.Name(), hangLimit, stack)
			os.Exit(1)
		}
	})
	t.Cleanup(func() { timer.Stop() })
}

// testStack returns the stack of a test's goroutine. It returns "" once the test's function has returned, which is also the case
// while the test waits for parallel subtests.
func testStack(goroutine, test string) string {
	function, _, _ := strings.Cut(test, "/")
	all := make([]byte, 16<<20)
	for stack := range strings.SplitSeq(string(all[:runtime.Stack(all, true)]), "\n\n") {
		if strings.HasPrefix(stack, goroutine) && strings.Contains(stack, "."+function) {
			return stack
		}
	}
	return ""
}
