package main

import (
	"bytes"
	_ "embed" // for the formula
	"fmt"
	"os"
	"regexp"
	"strings"
	"text/template"

	"gloss/packaging"
)

//go:embed gloss.rb.tmpl
var formulaTemplate string

// plainURL matches a URL that has nothing which Ruby would read as code inside double quotes.
var plainURL = regexp.MustCompile(`^(https?|file)://[^\s"\\#]+$`)

func writeFormula(path, releaseURL string, sums map[string]string) error {
	if !plainURL.MatchString(releaseURL) {
		return fmt.Errorf("the release URL %q is not a plain http, https or file URL", releaseURL)
	}
	releaseURL = strings.TrimSuffix(releaseURL, "/")
	homepage, _, _ := strings.Cut(releaseURL, "/releases/download/")

	type archive struct{ URL, SHA256 string }
	archives := map[string]archive{}
	for _, p := range platforms {
		name := p.name() + ".tar.gz"
		archives[p.os+"_"+p.arch] = archive{releaseURL + "/" + name, sums[name]}
	}
	var formula bytes.Buffer
	err := template.Must(template.New("formula").Option("missingkey=error").Parse(formulaTemplate)).Execute(&formula, map[string]any{
		"Homepage": homepage, "Version": packaging.Release(), "Archives": archives, "Service": packaging.ServiceName,
		"SystemdUnit": indent(packaging.HomebrewSystemdUnit("#{opt_bin}/gloss"), "      "),
	})
	if err != nil {
		return err
	}
	return os.WriteFile(path, formula.Bytes(), 0o644)
}

var lineStart = regexp.MustCompile(`(?m)^(.)`)

func indent(text, by string) string {
	return lineStart.ReplaceAllString(strings.TrimSpace(text), by+"$1")
}
