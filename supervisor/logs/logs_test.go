package logs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestALogRotatesAndStaysPrivate(t *testing.T) {
	dir := t.TempDir()
	for range 5 { // A session's log is opened anew for each session.
		log := Open(filepath.Join(dir, "a.log"))
		for range 700 {
			log.Info().Msg(strings.Repeat("x", 1000))
		}
		log.Close()
	}
	files, err := os.ReadDir(dir)
	if err != nil || len(files) != 2 {
		t.Fatalf("the folder holds %v, %v", files, err)
	}
	for _, file := range files {
		if info, _ := file.Info(); info.Size() > maxSize+2000 || info.Mode() != 0o600 {
			t.Errorf("%s has %d bytes and mode %v", file.Name(), info.Size(), info.Mode())
		}
	}
}

func TestAPageIsLoggedWithoutItsSecrets(t *testing.T) {
	if got := Page("http://a/reset/0123456789abcdef0123"); got != "http://a/reset/***" {
		t.Errorf("got %q", got)
	}
	if got := Page("https://kim:pw@localhost:3000/cart?token=1#code=2"); got != "https://localhost:3000/cart" {
		t.Errorf("got %s", got)
	}
}
