// Command release builds what a release publishes: archives, Debian packages,
// checksums and the Homebrew formula. `make dist` runs it from the repository's
// root. One commit and one Go toolchain always give the same bytes.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"gloss/packaging"
)

// platform is a system that releases are built for.
type platform struct{ os, arch string }

var platforms = []platform{{"darwin", "amd64"}, {"darwin", "arm64"}, {"linux", "amd64"}, {"linux", "arm64"}}

// name is the name of the platform's release files, without the extension.
func (p platform) name() string {
	return fmt.Sprintf("gloss_%s_%s_%s", packaging.Release(), p.os, p.arch)
}

func main() {
	out := flag.String("out", "dist", "an empty or missing `folder` to write into")
	releaseURL := flag.String("url", "", "the `URL` of the folder that the archives will be published in; needed for the formula")
	flag.Parse()
	if err := release(*out, *releaseURL); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(out, releaseURL string) error {
	date, err := sourceDate()
	if err != nil {
		return err
	}
	if out, err = filepath.Abs(out); err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	stage, err := os.MkdirTemp("", "gloss-release-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)
	if err := stageCommonFiles(stage); err != nil {
		return err
	}

	for _, p := range platforms {
		fmt.Println("building", p.name())
		if err := build(p, filepath.Join(stage, "gloss")); err != nil {
			return err
		}
		if err := writeArchive(filepath.Join(out, p.name()+".tar.gz"), os.DirFS(stage), p.name(), date); err != nil {
			return err
		}
		if p.os == "linux" {
			if err := writeDeb(filepath.Join(out, p.name()+".deb"), stage, p, date); err != nil {
				return err
			}
		}
	}

	sums, err := writeChecksums(out)
	if err != nil {
		return err
	}
	if releaseURL == "" {
		fmt.Println("no Homebrew formula: set RELEASE_URL to where the archives will be published")
		return nil
	}
	return writeFormula(filepath.Join(out, "gloss.rb"), releaseURL, sums)
}

// sourceDate is the date of every file in a release: SOURCE_DATE_EPOCH, or else the commit's.
func sourceDate() (time.Time, error) {
	epoch := os.Getenv("SOURCE_DATE_EPOCH")
	if epoch == "" {
		committed, err := output(exec.Command("git", "log", "-1", "--format=%ct"))
		if err != nil {
			return time.Time{}, fmt.Errorf("%w; outside a git checkout, set SOURCE_DATE_EPOCH", err)
		}
		epoch = strings.TrimSpace(string(committed))
	}
	seconds, err := strconv.ParseInt(epoch, 10, 64)
	return time.Unix(seconds, 0).UTC(), err
}

func stageCommonFiles(stage string) error {
	for _, name := range []string{"LICENSE", "README.md"} {
		content, err := os.ReadFile(name)
		if err == nil {
			err = os.WriteFile(filepath.Join(stage, name), content, 0o644)
		}
		if err != nil {
			return err
		}
	}
	if err := os.CopyFS(filepath.Join(stage, "docs"), os.DirFS("docs")); err != nil {
		return err
	}
	completions := filepath.Join(stage, "completions")
	if err := os.Mkdir(completions, 0o755); err != nil {
		return err
	}
	for _, shell := range []string{"bash", "fish", "zsh"} {
		script, err := output(goCommand("run", "-trimpath", "./cmd/gloss", "completion", shell))
		if err == nil {
			err = os.WriteFile(filepath.Join(completions, "gloss."+shell), script, 0o644)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func build(p platform, path string) error {
	cmd := goCommand("build", "-trimpath", "-buildvcs=auto", "-ldflags=-s -w", "-o", path, "./cmd/gloss")
	cmd.Env = append(cmd.Env, "GOOS="+p.os, "GOARCH="+p.arch, "GOAMD64=v1", "GOARM64=v8.0")
	_, err := output(cmd)
	return err
}

func goCommand(args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	return cmd
}

func output(cmd *exec.Cmd) ([]byte, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmd, err)
	}
	return out, nil
}
