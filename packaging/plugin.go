package packaging

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"path"
)

//go:embed all:plugin
var plugin embed.FS

const marketplaceManifest = `{
  "name": "gloss",
  "description": "The Gloss plugin for Claude Code and Codex.",
  "owner": { "name": "The Gloss authors" },
  "plugins": [{ "name": "gloss", "source": "./plugin" }]
}
`

// Marketplace returns the files of a marketplace that contains the plugin, by path, and the plugin's version. The
// version includes a digest of the files, because clients update a plugin only when its version changes.
func Marketplace() (files map[string][]byte, version string) {
	files = map[string][]byte{".claude-plugin/marketplace.json": []byte(marketplaceManifest)}
	digest := sha256.New()
	_ = fs.WalkDir(plugin, ".", func(name string, _ fs.DirEntry, _ error) error { // Embedded files can always be read.
		if content, err := plugin.ReadFile(name); err == nil {
			files[name] = content
			digest.Write(content)
		}
		return nil
	})
	version = fmt.Sprintf("%s-g%.4x", Release(), digest.Sum(nil))
	for name, content := range files {
		if path.Base(name) == "plugin.json" {
			files[name] = bytes.Replace(content, []byte(`"`+Release()+`"`), []byte(`"`+version+`"`), 1)
		}
	}
	return files, version
}
