package browsertest

import (
	"fmt"
	"os"
)

// Main runs the tests of a package that launches its own browsers, and returns the exit code.
// launch gets an [Offline] Chromium and a temporary folder for profiles, and returns a function that closes the browsers.
func Main(m interface{ Run() int }, launch func(program, profiles string) (stop func(), err error)) int {
	fail := func(err error) int {
		fmt.Fprintln(os.Stderr, "FAIL:", err)
		return 1
	}
	profiles, err := os.MkdirTemp("", "gloss-browser-")
	if err != nil {
		return fail(err)
	}
	defer os.RemoveAll(profiles)
	program, err := Offline(profiles)
	if err != nil {
		return fail(err)
	}
	stop, err := launch(program, profiles)
	if err != nil {
		return fail(err)
	}
	defer stop()
	return m.Run()
}
