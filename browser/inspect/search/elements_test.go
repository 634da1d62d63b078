package search_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"gloss/browser/inspect/match"
	"gloss/browser/inspect/search"
	"gloss/browser/inspect/search/searchtest"
)

// cartPage is what each of the carts renders. FILE stands for the template's name.
const cartPage = `<main><section id=card pin=FILE:1?>
<button class=more pin=FILE:2?>More</button>
<span id=price class="price sale" pin=FILE:3?>$3</span>
<ul><li><b>Tea</b><b pin=FILE:8?>4</b></li><li pin=FILE:6?><b pin=FILE:7?>Jam</b><b pin=FILE:8?>6</b></li></ul>
<button class=more pin=FILE:12?>More</button></section></main>`

// cart writes the same template, on the same lines, in any syntax.
func cart(sale, price, loop, name, cost, end string) string {
	return `<section id="card">
  <button class="more">More</button>
  <span id="price" ` + sale + `>$` + price + `</span>
  <ul>
    ` + loop + `
      <li>
        <b>` + name + `</b>
        <b>` + cost + `</b>
      </li>
    ` + end + `
  </ul>
  <button class="more">More</button>
</section>`
}

var jinjaCart = cart(`class="price{% if n > 1 %} sale{% endif %}"`, "{{ n }}", "{% for i in items %}", "{{ i.name }}", "{{ i.cost }}", "{% endfor %}")

func carts() project {
	jsx := cart(`className={cn("price", n > 1 && 'sale')} onClick={() => n < 2}`, "{n}", "{items.map((i) => (", "{i.name}", "{i.cost / 2}", "))}")
	goCart := cart(`class="price {{ if eq .Kind "a>b" }}sale{{ end }}"`, "{{ .N }}", "{{- range .Items }}", "{{ .Name }}", "{{ .Cost }}", "{{- end }}")
	return project{
		"cart.html":   jinjaCart,
		"cart.ejs":    cart(`class="price <%= n > 1 ? "sale" : "" %>"`, "<%= n %>", "<% items.forEach((i) => { %>", "<%= i.name %>", "<%- i.cost %>", "<% }) %>"),
		"cart.erb":    cart(`class="price <%= "sale" if n > 1 %>"`, "<%= n %>", "<% @items.each do |i| %>", "<%= i.name %>", "<%= i.cost %>", "<% end -%>"),
		"cart.tmpl":   `{{ define "cart" }}` + goCart + "{{ end }}",
		"cart.go":     "package shop; const cart = `" + goCart + "`",
		"cart.py":     `cart = """` + jinjaCart + `"""`,
		"cart.hbs":    cart(`class="price {{#if sale}}sale{{/if}}"`, "{{n}}", "{{#each items}}", "{{name}}", "{{{cost}}}", "{{/each}}"),
		"cart.php":    cart(`class="price <?= $c->sale ?>"`, "<?php echo $n; ?>", "<?php foreach ($c->items as $i): ?>", "<?= $i->name ?>", "<?= $i->cost ?>", "<?php endforeach; ?>"),
		"a.blade.php": cart(`@class(['price', 'sale' => $c->sale])`, "{{ $n }}", "@foreach ($c->items() as $i)", "{{ $i->name }}", "{!! $i->cost !!}", "@endforeach"),
		"cart.cshtml": cart(`class="price @Model.Sale"`, "@Model.N", "@foreach (var i in Model.Items) {", "@i.Name", `@i.Cost.ToString("C")`, "}"),
		"ng.html":     cart(`class="price" [class.sale]="n > 1" (click)="buy()"`, "{{ n }}", "@for (i of items; track i.name) {", "{{ i.name }}", "{{ i.cost }}", "}"),
		"cart.svelte": cart(`class="price" class:sale={n > 1}`, "{n}", "{#each items as i}", "{i.name}", "{i.cost}", "{/each}"),
		"cart.astro":  jsx,
		"cart.jsx":    "const half = (a) => a < /'/.test(a); export const cart = () => (" + jsx + ")",
		"solid.tsx":   "const id = <T,>(a: T) => a; const cart = () => " + cart(`class="price" classList={{ sale: n() > 1 }}`, "{n()}", "<For each={items}>{(i) =>", "{i.name}", "{i.cost}", "}</For>"),
		"cart.ts":     "const a = <any>b; root.innerHTML = `" + cart("class=\"price ${n > 1 ? 'sale' : ''}\"", "${n}", "${items.map((i) => `", "${i.name}", "${i.cost}", "`).join('')}") + "`",
		"cart.vue":    "<template>" + cart(`class="price" :class="{ sale: n > 1 }"`, "{{ n }}", `<template v-for="i in items">`, "{{ i.name }}", "{{ i.cost }}", "</template>") + "</template>",
		"cart.pug":    "section#card\n  button.more More\n  span#price.price(class=sale) $#{n}\n  ul\n    each i in items\n      li\n        b= i.name\n        b= i.cost\n\n  //- button.more More\n\n  button.more More",
		"cart.haml":   "%section#card\n  %button.more More\n  %span#price.price{class: sale} $#{n}\n  %ul\n    - items.each do |i|\n      %li\n        %b= i.name\n        %b= i.cost\n\n\n\n  %button.more More",
	}
}

func TestEachKindOfTemplate(t *testing.T) {
	for name, text := range carts() {
		t.Run(name, func(t *testing.T) {
			project{name: text}.check(t, search.Element{}, strings.ReplaceAll(cartPage, "FILE", name))
		})
	}
}

func TestEncodingsGiveTheSameLine(t *testing.T) {
	text := strings.ReplaceAll(jinjaCart, "More", "Café")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	latin, _ := charmap.Windows1252.NewEncoder().String(text)
	for name, encoded := range map[string]string{
		"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"), "BOM": "\uFEFF" + text,
		"tabs": strings.ReplaceAll(text, "  ", "\t"), "UTF-16": utf16, "Windows-1252": latin,
		"entities": strings.ReplaceAll(text, "é", "&eacute;"), "capitals": strings.ReplaceAll(text, "button", "BUTTON"),
	} {
		t.Run(name, func(t *testing.T) {
			project{"a.html": encoded}.check(t, search.Element{}, strings.NewReplacer("FILE", "a.html", "More", "Café").Replace(cartPage))
		})
	}
}

func TestWhatIsNotSourceDoesNotWin(t *testing.T) {
	copied := `<main><section id=card><span id=price class="price sale">$3</span></section></main>`
	files := project{"templates/stories/cart.html": jinjaCart}
	for _, name := range strings.Fields("dist/index.html build/a.html tests/cart.html src/__tests__/a.html mockups/cart.html " +
		"design/cart.html docs/cart-mockup.html spec/fixtures/a.html vendor/ui/a.html") {
		files[name] = copied
	}
	for _, name := range strings.Fields("src/Cart.test.jsx src/Cart.stories.tsx static/app.min.js") {
		files[name] = "const a = " + copied
	}
	files.check(t, search.Element{}, strings.ReplaceAll(cartPage, "FILE", "templates/stories/cart.html"))
}

func TestChoosingAmongCandidates(t *testing.T) {
	const buy = `<button class="buy">Buy now</button>`
	const page = "<html><body>\n<nav class=top><a href=/>Home</a></nav>\n<h1>%s</h1></body></html>"
	for name, c := range map[string]struct {
		files project
		page  string
	}{
		"two files fit": {project{"a.ejs": buy, "b.ejs": buy}, `<button class=buy pin>Buy now</button>`},
		"two branches fit": {
			project{"a.html": "<div id=a>{% if a %}\n" + buy + "{% else %}\n" + buy + "{% endif %}</div>"},
			`<div id=a><button class=buy pin>Buy now</button></div>`,
		},
		"words tell branches apart": {
			project{"a.html": "<div id=a>{% if a %}\n<p>{% trans 'Empty' %}</p>{% else %}\n<p>{% trans 'Full' %}</p>{% endif %}</div>"},
			`<div id=a><p pin=a.html:3?>Full</p></div>`,
		},
		"ancestors tell files apart": {
			project{"a.ejs": "<header class=top>" + buy + "</header>", "b.ejs": "<footer class=end>" + buy + "</footer>"},
			`<header class=top><button class=buy pin=a.ejs:1?>Buy now</button></header><footer class=end><button class=buy pin=b.ejs:1?>Buy now</button></footer>`,
		},
		"a copy of the page under a harmless name": {
			project{"views/buy.ejs": `<button class="buy" id="buy"><%= label %></button>`, "old.html": `<body><main id=shop><h1>Shop</h1><button class=buy id=buy>Buy now</button></main>`},
			`<main id=shop><h1>Shop</h1><button class=buy id=buy pin>Buy now</button></main>`,
		},
		"a partial that fits better than a tag with more around it": {
			project{
				"meta.html": `<div class=meta><time>{{ a }}</time><a class=star>{{ b }}</a></div>`,
				"list.html": `<main id=list class="a b"><h1>Your stories</h1><div class=meta><time>{{ a }}</time><b>Delete</b></div></main>`,
			},
			`<main id=list class="a b"><h1>Your stories</h1><div class=meta pin=meta.html:1?><time>1</time><a class=star>2</a></div></main>`,
		},
		"paths that a helper is given": {
			project{"a.tmpl": `<h2 class=title><a href="{{ url "/new/%d" .ID }}">{{ .A }}</a></h2>`, "b.tmpl": `<h2 class=title><a href="{{ url "/old/%d" .ID }}">{{ .A }}</a></h2>`},
			`<h2 class=title pin=b.tmpl:1?><a href=/base/old/7>Tea</a></h2>`,
		},
		"a long list in another file": {
			project{"a.html": "<ol class=steps><li>Pay now</li></ol>", "b.html": "<ol>" + strings.Repeat("<li>Other</li>", 2000) + "</ol>"},
			`<ol class=steps><li pin=a.html:1?>Pay now</li></ol>`,
		},
		"elements that a script fills": {
			project{"a.html": "<div id=root></div>\n<span id=count>0</span>\n<ul class='news long'></ul>"},
			`<div id=root pin=a.html:1?><p>A<p>B<p>C<p>D</div><span id=count pin=a.html:2?>7</span><ul class="news long" pin=a.html:3?><li>A<li>B<li>C</ul>`,
		},
		"what scripts add to the body": {
			project{"a.html": "<body><noscript><b>No</b></noscript>\n<div id=app></div></body>"},
			`<div id=app pin=a.html:2?><p>A</p></div><div></div><div></div><div></div>`,
		},
		"too little to go on": {project{"a.ejs": "<div><%= a %></div>"}, `<div pin>Anything</div>`},
		"other words":         {project{"a.ejs": buy}, `<button class=buy pin>Sell</button>`},
		"comments": {
			project{"a.html": "<!-- " + buy + " -->\n{# " + buy + " #}\n" + buy, "a.js": "// " + buy + "\n/* '" + buy + "' */"},
			`<button class=buy pin=a.html:3?>Buy now</button>`,
		},
		"the URL names one of a site's pages": {
			project{"shop.html": strings.Replace(page, "%s", "Same", 1), "about.html": strings.Replace(page, "%s", "Same", 1)},
			`<nav class=top><a href=/ pin=shop.html:2?>Home</a></nav><h1>Same</h1>`,
		},
		"a layout, a block and a partial": {
			project{
				"base.html": "<body>\n<main class=page>{% block content %}{% endblock %}</main></body>",
				"shop.html": "{% extends 'base.html' %}{% block content %}\n<h1>Shop</h1>\n<ol class=rows>{% include 'row.html' %}</ol>{% endblock %}",
				"row.html":  "<li class=row>\n<em>{{ a }}</em></li>",
			},
			`<main class=page pin=base.html:2?><h1 pin=shop.html:2?>Shop</h1><ol class=rows><li class=row><em pin=row.html:2?>1</em></li></ol></main>`,
		},
		"tags that the browser adds and closes": {
			project{"a.html": "<table id=t>\n{% for a in b %}<tr>\n<td>{{ a }}\n<td>{{ b }}\n{% endfor %}</table>"},
			`<table id=t><tr><td>1<td>2<tr><td pin=a.html:3?>3<td pin=a.html:4?>4</table>`,
		},
		"a class that a script added": {project{"a.html": buy}, `<button class="buy is-active" style="top: 0" pin=a.html:1?>Buy now</button>`},
		"a render function": {
			project{"a.js": "export default () => h('nav', {id: 'menu'}, [\nh('a', {class: 'item', href: '/a'}, 'A'),\nh('a', {class: 'item', href: '/b'}, 'B')])"},
			`<nav id=menu pin=a.js:1?><a class=item href=/a>A</a><a class=item href=/b pin=a.js:3?>B</a></nav>`,
		},
		"elements that a script builds": {
			project{
				"a.js":   "const price = document.createElement('span');\nprice.id = 'price';\nprice.textContent = n;",
				"b.html": "<script>\nlist.innerHTML = '<li class=\"row\">' + name +\n'<i class=\"tick\">Done</i></li>'</script>",
			},
			`<span id=price pin=a.js:1?>3</span><li class=row>Tea<i class=tick pin=b.html:3?>Done</i></li>`,
		},
	} {
		t.Run(name, func(t *testing.T) { c.files.check(t, search.Element{}, c.page) })
	}
}

func TestWithAFrameworksHint(t *testing.T) {
	files := project{
		"web/src/a.ts": "@Component({template: `\n<p>{{ a }}</p>`})\nclass A {}\n@Component({template: `\n<p>{{ b }}</p>`})\nclass B {}\n" +
			"@Component({templateUrl: './c.html'})\nclass C {}",
		"web/src/c.html": "\n\n<p>{{ c }}</p>",
		"web/src/d.ts":   "export const help = () => html`\n<aside class=\"help\">Ask us</aside>`",
		"e.astro":        "{a ? <p\n>{a}</p> :\n<p\n>{b}</p>}",
	}
	files.check(t, search.Element{File: "src/a.ts", Class: "B"}, "<p pin=web/src/a.ts:5>1</p>")
	files.check(t, search.Element{File: "src/a.ts", Class: "C"}, "<p pin=web/src/c.html:3>1</p>")
	files.check(t, search.Element{File: "src/a.ts"}, "<p pin=web/src/a.ts>1</p>")
	files.check(t, search.Element{File: "src/a.ts", MayBeElsewhere: true}, "<aside class=help pin=web/src/d.ts:2?>Ask us</aside>")
	files.check(t, search.Element{File: "/app/e.astro", Line: 4}, "<p pin=e.astro:3>1</p>")
	files.check(t, search.Element{File: "/app/../elsewhere/e.astro"}, "<p pin>1</p>")
}

func TestALineFromASourceMapIsChecked(t *testing.T) {
	files := project{"a.jsx": "const a = <ul>\r\n\t<li/>\r\n\t<li/>\r\n\t<li/>\r\n\t<Card size={2} />\r\n</ul>"}
	for _, c := range []struct {
		excerpt   search.Excerpt
		component string
		want      string
	}{
		{search.Excerpt{Line: 3, Lines: [3]string{"<li/>", "<li/>", "<li/>"}}, "", "a.jsx:3"},
		{search.Excerpt{Line: 3, Lines: [3]string{"const a = <ul>", "<li/>", "<li/>"}}, "", "a.jsx:2"},
		{search.Excerpt{Line: 2, Lines: [3]string{"import 'debug'", "const a = <ul>", "<li/>"}}, "", "a.jsx:1"},
		{search.Excerpt{Line: 2, Lines: [3]string{"", "<li/>", ""}}, "", "a.jsx"},
		{search.Excerpt{Line: 2, Lines: [3]string{"", "<Card />", ""}}, "Card", "a.jsx:5"},
	} {
		if got := files.find(t, search.Element{File: "/app/a.jsx", Excerpt: &c.excerpt, Component: c.component}); got != c.want {
			t.Errorf("%+v is at %q and not %q", c.excerpt, got, c.want)
		}
	}
}

func TestWhatVueSaysItsTemplateWrote(t *testing.T) {
	files := project{"a.vue": `<template>
<p v-if="a">{{ a }}</p>
<p v-else>{{ b }}</p>
<ui-card title="One" />
<UiCard title="Two"><template #end>
<b>{{ c }}</b></template></UiCard></template>`}
	card := func(title string, children ...*match.Element) *match.Element {
		return &match.Element{Tag: "#component", Names: []string{"UiCard"}, Attrs: map[string]string{"title": title}, Children: children}
	}
	root := &match.Element{Tag: "#root", Children: []*match.Element{{Tag: "p", Text: "1", Branch: 2}, card("One"), card("Two", &match.Element{Tag: "b"})}}
	for want, path := range map[string][]int{"a.vue:3": {0}, "a.vue:4": {1}, "a.vue:5": {2}, "a.vue:6": {2, 0}, "": {7}} {
		if got := files.find(t, search.Element{File: "/app/a.vue", Target: match.ElementTree{Root: root, Path: path, Authored: true}}); got != want {
			t.Errorf("%v is at %q and not %q", path, got, want)
		}
	}
}

func TestAComponentsOnlyUse(t *testing.T) {
	files := project{
		"Card.jsx": "export function Card() {\nreturn <h2 class=\"title\">Your cart</h2> }",
		"App.jsx":  "import { Card } from './Card'\nexport const App = () => <main>\n<Card /></main>",
	}
	trees, _ := pins(t, "<h2 class=title pin>Your cart</h2>")
	query := search.Query{Elements: []search.Element{{Target: trees[0]}}}
	if got := files.search(t, query).Elements[0]; got.Component != "Card" || got.UsedAt == nil || show(*got.UsedAt) != "App.jsx:3" {
		t.Errorf("with one use: %+v", got)
	}
	files["shop/Card.jsx"] = "export const Card = () => <p />"
	if got := files.search(t, query).Elements[0]; got.Component != "Card" || got.UsedAt != nil {
		t.Errorf("with another file of that name: %+v", got)
	}
	delete(files, "shop/Card.jsx")
	files["Other.jsx"] = files["App.jsx"]
	if got := files.search(t, query).Elements[0]; got.Component != "Card" || got.UsedAt != nil {
		t.Errorf("with two uses: %+v", got)
	}
}

func TestAProjectOfManyFiles(t *testing.T) {
	files := project{"views/cart.html": jinjaCart}
	for i := range 5001 {
		files[fmt.Sprintf("src/%d/%d.html", i/100, i)] = "<ul><li><b>{{ a }}</b></li></ul>"
	}
	files.check(t, search.Element{}, strings.ReplaceAll(cartPage, "FILE", "views/cart.html"))
}

// cutShort simulates a timeout after the first file.
type cutShort struct{ searchtest.Files }

func (c cutShort) Read(ctx context.Context, names []string, visit func(string, []byte)) error {
	_ = c.Files.Read(ctx, names[:1], visit) // It fails only as ctx does.
	return context.DeadlineExceeded
}

func TestASearchThatTimesOutGivesNoResult(t *testing.T) {
	files := cutShort{searchtest.Files{At: "/app", FS: fstest.MapFS{"a.html": {Data: []byte(jinjaCart)}, "b.html": {Data: []byte(jinjaCart)}}}}
	trees, _ := pins(t, cartPage)
	if got := search.Run(t.Context(), files, search.Query{Elements: []search.Element{{Target: trees[0]}}}).Elements[0]; got.File != "" {
		t.Errorf("it gave %+v", got)
	}
}

func FuzzAnyTextInAnyKindOfFile(f *testing.F) {
	for name, text := range carts() {
		f.Add(name, text)
		f.Add(name, text[:len(text)/2])
	}
	f.Add("a.css", "a { b { c: d } } @media (")
	f.Fuzz(func(t *testing.T, name, text string) {
		trees, _ := pins(t, cartPage)
		query := search.Query{Elements: []search.Element{{Target: trees[1]}, {Target: trees[3]}}, Rules: []search.Rule{{File: name}}}
		for _, location := range (project{name: text}).search(t, query).Elements {
			if lines := strings.Count(text, "\n") + strings.Count(text, "\r") + 1; location.Line > lines {
				t.Errorf("line %d of %d", location.Line, lines)
			}
		}
	})
}

func TestAnUnnamedComponentIsNotTakenForTheOneAboveIt(t *testing.T) {
	trees, _ := pins(t, "<main><h2 class=title pin>Your cart</h2><i></i></main>")
	for _, start := range []string{"export default () => (", "render(() =>"} {
		files := project{"App.jsx": "const Icon = () => <i />\n" + start + "<main>\n  <h2 class=\"title\">Your cart</h2>\n  <Icon /></main>)"}
		got := files.search(t, search.Query{Elements: []search.Element{{Target: trees[0]}}}).Elements[0]
		if got.Line != 3 || got.Component != "" || got.UsedAt != nil {
			t.Errorf("after %q: %+v", start, got)
		}
	}
}
