package match

import (
	"path"
	"strings"
)

// A syntax says how a kind of file mixes code with markup.
type syntax int

const (
	// markup is HTML with the delimiters of any server-side template language, or with Angular's blocks.
	markup syntax = iota + 1
	blade
	razor
	vue
	// braces is markup with code in single braces, as in Svelte and Astro.
	braces
	// indented is Pug, Haml and Slim.
	indented
	script
	// typeScript is a script in which "<" never starts JSX.
	typeScript
	// program is another language, whose strings may hold markup.
	program
)

var extensions = map[syntax]string{
	markup: "html htm xhtml shtml ejs eta erb rhtml jinja jinja2 j2 njk nunjucks twig liquid hbs handlebars mustache tmpl tpl " +
		"gohtml gotmpl php phtml jsp ftl ftlh eex tera djhtml",
	blade:      "edge",
	razor:      "cshtml razor",
	vue:        "vue",
	braces:     "svelte astro heex templ",
	indented:   "pug jade haml slim",
	script:     "js mjs cjs jsx tsx",
	typeScript: "ts mts",
	program:    "go py",
}

var syntaxByExtension = func() map[string]syntax {
	all := map[string]syntax{}
	for kind, list := range extensions {
		for extension := range strings.FieldsSeq(list) {
			all["."+extension] = kind
		}
	}
	return all
}()

func syntaxOf(file string) syntax {
	if strings.HasSuffix(file, ".blade.php") {
		return blade
	}
	return syntaxByExtension[strings.ToLower(path.Ext(file))]
}

// Reads reports whether a file of this name can contain markup that [Parse] understands.
func Reads(file string) bool { return syntaxOf(file) != 0 }

// MayHold is a quick test of whether parsing a file could find the tag in it.
func MayHold(file, text, tag string) bool {
	return syntaxOf(file) == indented || strings.Contains(text, "<"+tag) || strings.Contains(text, "<"+strings.ToUpper(tag)) ||
		strings.Contains(text, "createElement(") || strings.Contains(text, "h(") && strings.Contains(text, tag)
}
