package service

import (
	"os"
	"os/exec"
	"testing"
)

func TestPATHIsAsItWasOnceTheProgramRuns(t *testing.T) {
	if want, inChild := os.LookupEnv("WANTED_PATH"); inChild {
		if got := os.Getenv("PATH"); got != want {
			t.Fatalf("PATH is %q, want %q", got, want)
		}
		return
	}
	child := exec.Command(os.Args[0], "-test.run", t.Name())
	child.Env = []string{"PATH=/one:/two", "WANTED_PATH=/one:/two"}
	if output, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, output)
	}
}
