//go:build !nobrowser

package inspect_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gloss/browser/inspect"
	"gloss/browser/inspect/devapp"
)

func at(file string, line, column int, components ...string) *inspect.Source {
	return &inspect.Source{File: file, Line: line, Column: column, Components: components}
}

func (p page) expectSources(want map[string]*inspect.Source) {
	p.t.Helper()
	for element, source := range want {
		got := p.inspect(element).Source
		if got != nil {
			got.UsedAt = nil
		}
		equal(p.t, "the source of "+element, got, source)
	}
}

// expectUses takes each use as "Component file:line".
func (p page) expectUses(element string, want ...string) {
	p.t.Helper()
	var got []string
	if source := p.inspect(element).Source; source != nil {
		for _, use := range source.UsedAt {
			got = append(got, fmt.Sprintf("%s %s:%d", use.Component, use.File, use.Line))
		}
	}
	equal(p.t, "the uses around "+element, got, want)
}

func (p page) expectComponent(element, want string) {
	p.t.Helper()
	equal(p.t, "the component of "+element, inspect.Component(p.t.Context(), p.request(element)), want)
}

func guessed(source *inspect.Source) *inspect.Source {
	source.Guessed = true
	return source
}

func (p page) expectRule(element string, want inspect.Rule) {
	p.t.Helper()
	if rules := p.inspect(element).Styles; !slices.Contains(rules, want) {
		p.t.Errorf("the rules of %s are %s, without %s", element, asJSON(rules), asJSON(want))
	}
}

// expectPathFromParent checks an app in a sub-folder of the review's directory.
func (p page) expectPathFromParent(element, file string) {
	p.t.Helper()
	want := filepath.Join(filepath.Base(p.dir), file)
	p.dir = filepath.Dir(p.dir)
	if source := p.inspect(element).Source; source == nil || source.File != want {
		p.t.Errorf("from the parent folder, the source is %s, not in %s", asJSON(source), want)
	}
}

func expectGuessInProduction(t *testing.T, app *devapp.App, line int) {
	t.Helper()
	details := open(t, app.Production(), app.Dir).inspect("#price")
	if source := details.Source; source == nil || !source.Guessed || !strings.HasPrefix(source.File, "src/Card.") || source.Line != line {
		t.Errorf("in production the source is %s, and not a guess at line %d", asJSON(source), line)
	}
	if details.HTML == "" || len(details.Styles) == 0 {
		t.Errorf("production gave only %s", asJSON(details))
	}
}

func TestReact19OnVite(t *testing.T) {
	t.Parallel()
	app := devapp.Install(t, "react19")
	url := app.Dev()
	p := open(t, url, app.Dir)
	p.expectSources(map[string]*inspect.Source{
		"#price":   at("src/Card.jsx", 5, 10, "Price", "Card", "App"),
		"#card":    at("src/Card.jsx", 10, 5, "Card", "App"),
		"#library": at("src/Toolbar.jsx", 8, 7, "Button", "Toolbar", "App"),
		"#toolbar": at("src/Toolbar.jsx", 7, 5, "Toolbar", "App"),
		"#b":       at("src/Toolbar.jsx", 9, 33, "Toolbar", "App"),
		"#root":    guessed(at("index.html", 1, 59)),
	})
	p.expectUses("#price", "Price src/Card.jsx:11", "Card src/main.jsx:10", "App src/main.jsx:16")
	p.expectComponent("#price", "Price")
	p.expectComponent("#library", "Button")
	p.expectRule("#price", inspect.Rule{Selector: ".price", File: "src/card.css", Line: 8, Text: "color: red"})
	p.expectPathFromParent("#price", "src/Card.jsx")
	if rules := p.inspect("#library").Styles; len(rules) == 0 {
		t.Error("Emotion's rules are missing")
	}

	t.Run("past 10,000 elements", func(t *testing.T) {
		open(t, url+"?many=10100", app.Dir).expectSources(map[string]*inspect.Source{
			"main > i:last-of-type": at("src/main.jsx", 9, 47, "App"),
		})
	})

	app.Edit("src/Card.jsx", `  return <span id="price"`, "\n\n"+`  return <span title="new" id="price"`)
	p.WaitFor("price.title")
	p.expectSources(map[string]*inspect.Source{
		"#price": at("src/Card.jsx", 7, 10, "Price", "Card", "App"),
		"#card":  at("src/Card.jsx", 12, 5, "Card", "App"),
	})

	expectGuessInProduction(t, app, 7)
}

func TestReact18OnVite(t *testing.T) {
	t.Parallel()
	app := devapp.Install(t, "react18")
	p := open(t, app.Dev(), app.Dir)
	p.expectSources(map[string]*inspect.Source{
		"#price":   at("src/Card.jsx", 5, 10, "Price", "Card", "App"),
		"#card":    at("src/Card.jsx", 10, 5, "Card", "App"),
		"#library": at("src/main.jsx", 9, 7, "Badge", "App"),
	})
	p.expectPathFromParent("#price", "src/Card.jsx")

	app.Edit("src/Card.jsx", `  return <span id="price"`, "\n\n"+`  return <span title="new" id="price"`)
	p.WaitFor("price.title")
	p.expectSources(map[string]*inspect.Source{"#price": at("src/Card.jsx", 7, 10, "Price", "Card", "App")})

	expectGuessInProduction(t, app, 7)
}

func TestNext(t *testing.T) {
	t.Parallel()
	app := devapp.Install(t, "next")
	p := open(t, app.Dev(), app.Dir)
	p.WaitFor("Object.keys(count).length && Object.keys(price).length") // Hydrated.
	p.expectSources(map[string]*inspect.Source{
		"#price":   at("app/page.jsx", 4, 10, "ServerCard", "Page"),
		"#count":   at("app/Counter.jsx", 6, 10, "Counter", "Page"),
		"#library": at("app/page.jsx", 12, 7, "LinkComponent", "Page"),
		"#hdr":     at("app/layout.jsx", 3, 32, "Layout"),
	})
	p.expectUses("#count", "Counter app/page.jsx:11")
	p.expectComponent("#price", "ServerCard")
	p.expectRule("#price", inspect.Rule{Selector: ".price", File: "app/globals.css", Line: 4, Text: "color: red"})
	p.expectPathFromParent("#price", "app/page.jsx")

	app.Edit("app/page.jsx", `  return <span id="price"`, "\n\n"+`  return <span title="new" id="price"`)
	p.WaitFor("price.title")
	app.Edit("app/Counter.jsx", `  return <button`, "\n\n"+`  return <button title="new"`)
	p.WaitFor("count.title")
	p.expectSources(map[string]*inspect.Source{
		"#price": at("app/page.jsx", 6, 10, "ServerCard", "Page"),
		"#count": at("app/Counter.jsx", 8, 10, "Counter", "Page"), // Found by a search, because the script's source map is gone.
	})

	p.Reload()
	p.WaitFor("Object.keys(count).length")
	p.expectSources(map[string]*inspect.Source{"#count": at("app/Counter.jsx", 8, 10, "Counter", "Page")})
}

func TestSvelte5(t *testing.T) {
	t.Parallel()
	app := devapp.Install(t, "svelte5")
	p := open(t, app.Dev(), app.Dir)
	p.expectSources(map[string]*inspect.Source{
		"#price":   at("src/Card.svelte", 6, 3, "Card", "App"),
		"#slotted": at("src/App.svelte", 7, 9, "App"),
		"#library": at("src/App.svelte", 8, 3, "Badge", "App"),
	})
	p.expectUses("#price", "Card src/App.svelte:7")
	p.expectPathFromParent("#price", "src/Card.svelte")
	p.expectPathFromParent("#slotted", "src/App.svelte")

	p.Run("price.__svelte_meta.loc.line = 2") // As after a preprocessor that removes lines.
	p.expectSources(map[string]*inspect.Source{"#price": at("src/Card.svelte", 6, 3, "Card", "App")})

	expectGuessInProduction(t, app, 6)
}

func TestVue3(t *testing.T) {
	t.Parallel()
	app := devapp.Install(t, "vue3")
	p := open(t, app.Dev(), app.Dir)
	p.expectSources(map[string]*inspect.Source{
		"#price":               at("src/Card.vue", 7, 5, "Card", "App"),
		".static:nth-child(3)": at("src/Card.vue", 12, 7, "Card", "App"),
		"#slotted":             at("src/App.vue", 8, 11, "App"),
		"#library":             at("src/App.vue", 9, 5, "Badge", "App"),
	})
	p.expectUses("#price", "Card src/App.vue:8")
	p.expectComponent("#price", "Card")
	p.expectRule("#price", inspect.Rule{Selector: ".price", File: "src/Card.vue", Line: 21, Text: "color: red"})
	p.expectPathFromParent("#price", "src/Card.vue")
	equal(t, "the markup", p.inspect("#price").HTML, `<span id="price" class="price">$3</span>`)

	p.Run("card.__vnode = card.__vueParentComponent.vnode") // As Vue does when the parent renders again.
	p.expectSources(map[string]*inspect.Source{"#card": at("src/Card.vue", 6, 3, "Card", "App")})

	app.Edit("src/Card.vue", "<slot />", "<slot />\n<p v-if=\"!n\">{{ n }}</p>\n<p v-else>{{ n }}</p>")
	p.expectSources(map[string]*inspect.Source{"#card p": at("src/Card.vue", 10, 1, "Card", "App")})

	expectGuessInProduction(t, app, 7)
}
