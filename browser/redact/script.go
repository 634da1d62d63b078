package redact

// The same masks for scripts in the page, which must mask a text before they cut, store or compare it.

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
)

//go:generate go run ./write

//go:embed masker.js
var maskerModule string

// ScriptMasks is the content of masks.json, which the bar hands to masker.js.
func ScriptMasks() []byte {
	type scriptMask struct {
		Source string `json:"source"`
		Flags  string `json:"flags"`
		Keep   string `json:"keep"`
		Luhn   bool   `json:"luhn,omitempty"`
		Except string `json:"except,omitempty"`
	}
	convert := func(masks []mask) (converted []scriptMask) {
		for _, m := range masks {
			source, flags := m.pattern.source, "g"
			for _, flag := range []string{"i", "s"} {
				if rest, ok := strings.CutPrefix(source, "(?"+flag+")"); ok {
					source, flags = rest, flags+flag
				}
			}
			var except string
			if m.except != nil {
				except = m.except.source
			}
			converted = append(converted, scriptMask{source, flags, strings.NewReplacer("{", "", "}", "").Replace(m.keep), m.luhn, except})
		}
		return converted
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(map[string]any{"hint": hint.source, "unmistakable": convert(unmistakable), "labelled": convert(labelled)}) // Strings always encode.
	return []byte(out.String())
}

// Script declares the constant `redact`, as masker.js makes it, for a function that is sent to a page.
func Script() string {
	return fmt.Sprintf("%s\nconst redact = masker(%s);", strings.Replace(maskerModule, "export function", "function", 1), ScriptMasks())
}
