package e2e

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

// Every command initialises every package in the binary, even those that only the supervisor uses. The test measures
// allocated memory, because that varies much less between runs than time does.
func TestOurPackagesAllocateLittleAtStartUp(t *testing.T) {
	t.Parallel()
	const limit = 500_000
	trace := harness.Shared(t).Project().WithEnv("GODEBUG=inittrace=1").Gloss("--version").Exits(0).Stderr
	var total int
	var lines []string
	for _, match := range regexp.MustCompile(`(?m)^init gloss/.* (\d+) bytes.*$`).FindAllStringSubmatch(trace, -1) {
		size, err := strconv.Atoi(match[1])
		if err != nil {
			t.Fatal(err)
		}
		total += size
		lines = append(lines, match[0])
	}
	if total == 0 {
		t.Fatalf("the trace names none of our packages:\n%s", trace)
	}
	if total > limit {
		t.Errorf("our packages allocate %d bytes at start-up, over the limit of %d. Build large values on first use, "+
			"with sync.OnceValue or browser/internal/lazyregexp:\n%s", total, limit, strings.Join(lines, "\n"))
	}
}
