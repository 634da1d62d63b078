// Package packaging owns what Gloss needs in order to be installed: its
// version, and the files that describe its supervisor to a service manager.
package packaging

import (
	_ "embed" // for the version and the templates
	"runtime/debug"
	"strings"
)

//go:embed VERSION
var versionFile string

// Release returns the release number of this source code. That release may not be published yet.
func Release() string { return strings.TrimSpace(versionFile) }

// Version is Release, followed by the commit when the binary was built from a
// checkout that is not exactly that release's tag: 0.1.0+4f80016, or 0.1.0+4f80016.dirty.
func Version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return Release()
	}
	return describe(Release(), info)
}

func describe(release string, info *debug.BuildInfo) string {
	var commit, dirty string
	for _, setting := range info.Settings {
		switch {
		case setting.Key == "vcs.revision":
			commit = setting.Value
		case setting.Key == "vcs.modified" && setting.Value == "true":
			dirty = ".dirty"
		}
	}
	if commit == "" || info.Main.Version == "v"+release {
		return release
	}
	return release + "+" + commit[:min(7, len(commit))] + dirty
}
