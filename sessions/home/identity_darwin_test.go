package home

import (
	"os"
	"path/filepath"
	"testing"
)

// This needs the default kind of volume, which ignores letter case.
func TestEitherSpellingOfADirectoryIsOneSession(t *testing.T) {
	root := t.TempDir()
	must(t, os.MkdirAll(filepath.Join(root, "Code/App"), 0o700))
	stored, storedErr := Identify(filepath.Join(root, "Code/App"), "")
	typed, typedErr := Identify(filepath.Join(root, "code/app"), "")
	must(t, storedErr, typedErr)
	if typed != stored || filepath.Base(typed.Dir) != "App" {
		t.Errorf("got %v and %v, want both to end in App", typed, stored)
	}
}
