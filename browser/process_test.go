package browser

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
)

func TestAProcessThatCannotStartReportsTheSystemsError(t *testing.T) {
	t.Parallel()
	// The usual advice for a snap is about hidden folders, which are not the cause here.
	_, err := Launch(t.Context(), Options{Program: "/snap/bin/no-such-browser", Profiles: t.TempDir()})
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "GLOSS_CHROMIUM") {
		t.Errorf("got %v, want the system's error and a next step", err)
	}
}
