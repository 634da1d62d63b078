//go:build !nobrowser

package inspect_test

// Pages that mark their elements as a framework's development build does, with no framework installed.

import (
	"testing"
	"testing/fstest"

	"gloss/browser/browsertest"
	"gloss/browser/inspect"
)

func openWithProject(t *testing.T, site, project files) page {
	p := open(t, serve(t, site), "/app")
	all := fstest.MapFS{}
	for name, text := range project {
		all[name] = &fstest.MapFile{Data: []byte(text)}
	}
	p.project = all
	return p
}

func TestAPageWithNoFramework(t *testing.T) {
	p := openWithProject(t,
		files{"/": `<link rel=stylesheet href=/site.css><ul id=cart><li>Tea<li class=last>Jam</ul><p>Made up`, "/site.css": ".last { top: 0 }"},
		files{"views/cart.ejs": "<ul id=cart>\n<li><%= a %></li>\n<li class=last><%= b %></li></ul>", "public/site.css": ".last { top: 0 }"})
	p.expectSources(map[string]*inspect.Source{"li": guessed(at("views/cart.ejs", 2, 1)), ".last": guessed(at("views/cart.ejs", 3, 1)), "p": nil})
	p.expectRule(".last", inspect.Rule{Selector: ".last", File: "public/site.css", Line: 1, Text: "top: 0"})
	p.expectComponent("li", "")
}

func TestAstroAfterItsToolbarHasRemovedTheMarks(t *testing.T) {
	p := openWithProject(t,
		files{"/": `<p data-astro-source-file=/app/Card.astro data-astro-source-loc=6:2>1</p>
			<script>onload = () => document.querySelector('p').getAttributeNames().forEach((name) => document.querySelector('p').removeAttribute(name))</script>`},
		files{"Card.astro": "---\nconst a = 1 < 2;\n---\n{a ? <p>{a}</p> :\n<p\n>{b}</p>}", "index.astro": "---\nimport Card from './Card.astro'\n---\n<Card />"})
	p.Do("Page.addScriptToEvaluateOnNewDocument", browsertest.Params{"source": inspect.WatchScript, "worldName": "gloss"})
	p.Reload()
	p.WaitFor("!document.querySelector('p').hasAttributes()")
	p.expectSources(map[string]*inspect.Source{"p": at("Card.astro", 5, 1, "Card")})
	p.expectUses("p", "Card index.astro:4")
}

func TestACustomElement(t *testing.T) {
	const script = "class ShopCard extends HTMLElement {\nrender() { return `<p>${1}</p>\n<p>${2}</p>` }\n" +
		"connectedCallback() { this.attachShadow({mode: 'open'}).innerHTML = this.render() } }\ncustomElements.define('shop-card', ShopCard)"
	const second = "document.querySelector('shop-card').shadowRoot.lastChild"
	p := openWithProject(t, files{"/": "<shop-card></shop-card><script src=/src/card.js></script>", "/src/card.js": script}, files{"web/src/card.js": script})
	p.expectSources(map[string]*inspect.Source{second: at("web/src/card.js", 3, 1, "ShopCard")})
	p.expectComponent(second, "ShopCard")
}

func TestAngular(t *testing.T) {
	p := openWithProject(t,
		files{"/": `<app-root><app-card><div><b>1</b><i class=given>2</i></div></app-card></app-root><script>
			const component = (className, host) => ({host, constructor: {ɵcmp: {debugInfo: {className, filePath: 'src/' + className + '.ts'}}}})
			const [app, card] = [component('App', 'app-root'), component('Card', 'app-card')]
			window.ng = {
				getOwningComponent: (element) => ({'app-card': app, i: app, div: card, b: card})[element.localName] ?? null,
				getHostElement: ({host}) => document.querySelector(host),
			}</script>`},
		files{
			"src/App.ts":    "@Component({template: `\n<app-card>\n<i class=\"given\">{{ a }}</i></app-card>`})\nclass App {}",
			"src/Card.ts":   "@Component({templateUrl: './card.html'})\nclass Card {}",
			"src/card.html": "<div>\n<b>{{ a }}</b><ng-content /></div>",
		})
	p.expectSources(map[string]*inspect.Source{"b": at("src/card.html", 2, 1, "Card", "App"), "i": at("src/App.ts", 3, 1, "App")})
	p.expectUses("b", "Card src/App.ts:2")
}

func TestPreact(t *testing.T) {
	p := openWithProject(t, files{"/": `<main><aside><b>1</b></aside></main><script>
		const node = (type, file, lineNumber, props, ...__k) =>
			({type, props, __k, __source: {fileName: '/app/' + file, lineNumber}, __e: typeof type === 'string' && document.querySelector(type)})
		function App() {}
		function Panel() {}
		const given = node('b', 'App.jsx', 3, {})
		document.querySelector('main').__k = node(App, 'main.jsx', 9, {}, node(Panel, 'App.jsx', 2, {children: given}, node('aside', 'Panel.jsx', 5, {children: given}, given)))
		</script>`}, nil)
	p.expectSources(map[string]*inspect.Source{"b": at("App.jsx", 3, 0, "App"), "aside": at("Panel.jsx", 5, 0, "Panel", "App")})
	p.expectUses("aside", "Panel App.jsx:2", "App main.jsx:9")
}

func TestInternalComponentsAreLeftOutOfTheNames(t *testing.T) {
	p := openWithProject(t, files{"/": `<p>Hi</p><script>
		document.querySelector('p').__reactFiber$x = ['App', 'Button', 'Slot', 'Primitive.button.SlotClone', ''].reduce((owner, name, i) =>
			({name, _debugOwner: owner, _debugSource: {fileName: '/app/a.jsx', lineNumber: i + 1}}), null)</script>`}, nil)
	p.expectSources(map[string]*inspect.Source{"p": at("a.jsx", 5, 0, "Button", "App")})
	p.expectUses("p", "Button a.jsx:2", "App a.jsx:1")
	p.expectComponent("p", "Button")
}

func TestABundlersSuffixIsLeftOutOfAName(t *testing.T) {
	p := openWithProject(t, files{"/": `<p>Hi</p><b>Hi</b><i>Hi</i><u>Hi</u><s>Hi</s><a>Hi</a><em>Hi</em><script>
		const at = file => file && {fileName: '/app/' + file, lineNumber: 1}
		// A library's elements have no position.
		const render = (tag, type, file) => document.querySelector(tag).__reactFiber$x = {
			type: tag, _debugSource: at(file),
			_debugOwner: {type, _debugSource: at('App.jsx'), _debugOwner: {type: function App() {}, _debugOwner: null}},
		}
		render('p', {render: function Typography2() {}})
		render('b', function Button$1() {})
		render('i', {displayName: 'Trash2', render() {}})
		render('u', function H2() {})
		render('s', function Step2() {}, 'Step.jsx')
		render('a', {render: function Card2() {}}, 'Card.jsx')
		render('em', {render: function Step3() {}}, 'Step3.jsx')</script>`}, nil)
	for tag, name := range map[string]string{"p": "Typography", "b": "Button", "i": "Trash2", "u": "H2", "s": "Step2", "a": "Card", "em": "Step3"} {
		p.expectComponent(tag, name)
	}
}
