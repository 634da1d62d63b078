package main

import (
	_ "embed" // for nfpm's configuration
	"fmt"
	"strings"
	"time"

	"gloss/packaging"
)

// nfpm is run, not imported, to keep its many dependencies out of go.mod.
const nfpm = "github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0"

//go:embed nfpm.yaml
var nfpmConfig string

func writeDeb(path, stage string, p platform, date time.Time) error {
	cmd := goCommand("run", nfpm, "package", "--config=-", "--packager=deb", "--target="+path)
	cmd.Dir = stage
	cmd.Stdin = strings.NewReader(nfpmConfig)
	cmd.Env = append(cmd.Env, "VERSION="+packaging.Release(), "ARCH="+p.arch, fmt.Sprint("SOURCE_DATE_EPOCH=", date.Unix()))
	_, err := output(cmd)
	return err
}
