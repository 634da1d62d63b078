package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func read(t *testing.T, path string, writeErr error) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if writeErr != nil || err != nil {
		t.Fatal(writeErr, err)
	}
	return content
}

func TestAnArchiveKeepsNothingOfItsFilesDatesOrModes(t *testing.T) {
	pack := func(file fstest.MapFile) []byte {
		path := filepath.Join(t.TempDir(), "gloss.tar.gz")
		return read(t, path, writeArchive(path, fstest.MapFS{"gloss": &file, "docs/cli.md": &file}, "gloss", time.Unix(1e9, 0)))
	}
	first := pack(fstest.MapFile{Data: []byte("a"), Mode: 0o600, ModTime: time.Now()})
	if !bytes.Equal(first, pack(fstest.MapFile{Data: []byte("a"), Mode: 0o777})) {
		t.Error("equal contents gave different archives")
	}
	if bytes.Equal(first, pack(fstest.MapFile{Data: []byte("b")})) {
		t.Error("different contents gave equal archives")
	}
}

func TestTheFormulaPairsEachArchiveWithItsSum(t *testing.T) {
	const releaseURL = "https://localhost/gloss/releases/download/v1"
	sums := map[string]string{}
	for _, p := range platforms {
		sums[p.name()+".tar.gz"] = p.os + p.arch
	}
	path := filepath.Join(t.TempDir(), "gloss.rb")
	formula := strings.Join(strings.Fields(string(read(t, path, writeFormula(path, releaseURL+"/", sums)))), " ")

	block := func(p platform) string {
		return `do url "` + releaseURL + "/" + p.name() + `.tar.gz" sha256 "` + p.os + p.arch + `" end`
	}
	for _, want := range []string{
		`homepage "https://localhost/gloss"`,
		"on_macos do on_arm " + block(platform{"darwin", "arm64"}) + " on_intel " + block(platform{"darwin", "amd64"}),
		"on_linux do on_arm " + block(platform{"linux", "arm64"}) + " on_intel " + block(platform{"linux", "amd64"}),
		`name macos: "gloss", linux: "gloss"`,
		"throttle_interval 1 ",
		`run macos: [opt_bin/"gloss", "supervisor"]`, // so that Homebrew generates no unit over ours
		`(prefix/"gloss.service").write <<~UNIT`,
		`ExecStart="#{opt_bin}/gloss" supervisor WorkingDirectory=/`,
		"KillMode=mixed",
	} {
		if !strings.Contains(formula, want) {
			t.Errorf("the formula lacks %s:\n%s", want, formula)
		}
	}
}

func TestTheFormulaTakesOnlyAPlainURL(t *testing.T) {
	for _, releaseURL := range []string{"localhost/gloss", `https://localhost/"`, "https://localhost/#{name}"} {
		if err := writeFormula(filepath.Join(t.TempDir(), "gloss.rb"), releaseURL, nil); err == nil {
			t.Errorf("%s was accepted", releaseURL)
		}
	}
}
