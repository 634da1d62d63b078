// Package bundle turns the bar's TypeScript into scripts. Only generators and
// tests import it, so that the gloss binary carries no bundler.
package bundle

import (
	"errors"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"
)

// Outputs maps each committed script to its entry point, both relative to the bar folder.
var Outputs = map[string]string{
	"dist/main.js":   "src/main.ts",
	"dist/frame.js":  "src/frame.ts",
	"dist/picker.js": "src/picker.ts",
}

// Build bundles an entry point into one minified script. An imported style
// sheet becomes its text.
func Build(entry string) ([]byte, error) {
	return build(entry, api.BuildOptions{
		Format:  api.FormatIIFE,
		Target:  api.ES2024,
		Plugins: []api.Plugin{{Name: "css-as-text", Setup: loadCSSAsText}},
	})
}

func loadCSSAsText(plugin api.PluginBuild) {
	plugin.OnLoad(api.OnLoadOptions{Filter: `\.css$`}, func(file api.OnLoadArgs) (api.OnLoadResult, error) {
		css, err := build(file.Path, api.BuildOptions{})
		text := string(css)
		return api.OnLoadResult{Contents: &text, Loader: api.LoaderText}, err
	})
}

func build(entry string, options api.BuildOptions) ([]byte, error) {
	entry, err := filepath.Abs(entry)
	if err != nil {
		return nil, err
	}
	options.EntryPoints = []string{entry}
	options.AbsWorkingDir = filepath.Dir(entry)
	options.Bundle = true
	options.MinifyWhitespace, options.MinifyIdentifiers, options.MinifySyntax = true, true, true
	result := api.Build(options)
	for _, message := range api.FormatMessages(result.Errors, api.FormatMessagesOptions{}) {
		err = errors.Join(err, errors.New(message))
	}
	if err != nil {
		return nil, err
	}
	return result.OutputFiles[0].Contents, nil
}
