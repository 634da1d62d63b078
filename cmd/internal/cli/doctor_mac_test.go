package cli

import (
	"fmt"
	"strings"
	"testing"
)

func TestDoctorsAdviceForMacs(t *testing.T) {
	const installed = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
	const downloaded = "/u/.gloss/chromium/1/Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing"
	for _, c := range []struct {
		goos, program string
		hasService    bool
		want          string
	}{
		{"linux", installed, true, "[]"},
		{"darwin", downloaded, false, "[]"},
		{"darwin", installed, false, "gloss install-chromium"},
		{"darwin", downloaded, true, "consent"},
	} {
		if got := fmt.Sprint(macAdvice(c.goos, c.program, c.hasService)); !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
