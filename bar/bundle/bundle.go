// Package bundle turns the bar's TypeScript into scripts. Only generators and
// tests import it, so that the gloss binary carries no bundler.
package bundle

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/evanw/esbuild/pkg/api"
)

// Script is one of the committed scripts.
type Script struct {
	Name string
	// Lazy scripts are run by Driver.load when a document first needs them.
	Lazy bool
	// Shared names the packages that a lazy script takes from the script that loads it.
	Shared []string
}

// Scripts lists what is in the dist folder.
var Scripts = []Script{
	{Name: "main"},
	{Name: "frame"},
	{Name: "copy"},
	{Name: "recorder", Lazy: true},
	{Name: "sheets", Lazy: true},
	{Name: "picker", Lazy: true},
	{Name: "overlay", Lazy: true, Shared: []string{"@preact/signals-core"}},
	{Name: "tools", Lazy: true, Shared: []string{"preact", "@preact/signals", "@preact/signals-core"}},
}

// Output is a bundled script.
type Output struct {
	Code []byte
	// Inputs are the files that went into it, relative to the working directory.
	Inputs []string
}

// Path is where the script is committed, relative to the bar folder.
func (s Script) Path() string { return filepath.Join("dist", s.Name+".js") }

// Build bundles the script. The working directory must be the bar folder.
func (s Script) Build() (Output, error) {
	options := scriptOptions()
	if s.Lazy {
		options.Format = api.FormatCommonJS
		options.External = s.Shared
		options.Banner = map[string]string{"js": fmt.Sprintf("globalThis.gloss?.define(%q,(module,require)=>{", s.Name)}
		options.Footer = map[string]string{"js": "})"}
	}
	return build(filepath.Join("src", s.Name+".ts"), options)
}

// Build bundles any entry point into one minified script.
func Build(entry string) ([]byte, error) {
	output, err := build(entry, scriptOptions())
	return output.Code, err
}

func scriptOptions() api.BuildOptions {
	return api.BuildOptions{
		Format:  api.FormatIIFE,
		Target:  api.ES2024,
		Plugins: []api.Plugin{{Name: "css-as-text", Setup: loadCSSAsText}},
	}
}

// loadCSSAsText makes an imported style sheet its minified text.
func loadCSSAsText(plugin api.PluginBuild) {
	plugin.OnLoad(api.OnLoadOptions{Filter: `\.css$`}, func(file api.OnLoadArgs) (api.OnLoadResult, error) {
		css, err := build(file.Path, api.BuildOptions{})
		text := string(css.Code)
		return api.OnLoadResult{Contents: &text, Loader: api.LoaderText}, err
	})
}

func build(entry string, options api.BuildOptions) (Output, error) {
	entry, err := filepath.Abs(entry)
	if err != nil {
		return Output{}, err
	}
	if options.AbsWorkingDir, err = filepath.Abs("."); err != nil {
		return Output{}, err
	}
	options.EntryPoints = []string{entry}
	options.Bundle, options.Metafile = true, true
	options.MinifyWhitespace, options.MinifyIdentifiers, options.MinifySyntax = true, true, true
	result := api.Build(options)
	for _, message := range api.FormatMessages(result.Errors, api.FormatMessagesOptions{}) {
		err = errors.Join(err, errors.New(message))
	}
	if err != nil {
		return Output{}, err
	}
	var metafile struct {
		Inputs map[string]any `json:"inputs"`
	}
	if err := json.Unmarshal([]byte(result.Metafile), &metafile); err != nil {
		return Output{}, fmt.Errorf("read esbuild's metafile: %w", err)
	}
	return Output{Code: result.OutputFiles[0].Contents, Inputs: slices.Sorted(maps.Keys(metafile.Inputs))}, nil
}
