//go:build !nobrowser

package inspect_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"gloss/browser/browsertest"
	"gloss/browser/devtools"
	"gloss/browser/inspect"
)

func TestMarkupRoleAndName(t *testing.T) {
	t.Run("in a small document", func(t *testing.T) { testMarkupRoleAndName(t, "") })
	t.Run("in a large one", func(t *testing.T) { testMarkupRoleAndName(t, strings.Repeat("<i></i>", 10_000)) })
}

func testMarkupRoleAndName(t *testing.T, padding string) {
	p := open(t, serve(t, files{"/": padding + `
		<button aria-label="Pay now" class=pay>Pay   <b>$3</b></button>
		<label id=label>Size <input id=size value=10></label>
		<img alt=Logo src="data:image/png;base64,` + strings.Repeat("A", 5000) + `">
		<p id=code>a &lt; b<script>let answer = 42</script><svg><path d="M0 0"/></svg></p>
		<ul>` + strings.Repeat("<li>Some item</li>", 100) + `</ul>
		<div id=tip role=tooltip>Tip<gloss-bar></gloss-bar></div>
		<div id=host><template shadowrootmode=open><h2>Inside</h2></template></div>
		<script>tip.lastChild.attachShadow({mode: 'closed'}).innerHTML = '<div role=toolbar aria-label=Gloss><button>Approve</button></div>'</script>`,
	}), "")
	for element, want := range map[string]inspect.Details{
		"button": {HTML: `<button class="pay" aria-label="Pay now">Pay <b>$3</b></button>`, Role: "button", Name: "Pay now"},
		"#label": {HTML: `<label id="label">Size <input id="size" value="10"></label>`},
		"#size":  {HTML: `<input id="size" value="10">`, Role: "textbox", Name: "Size"},
		"img":    {HTML: `<img alt="Logo" src="data:image/png;base64,` + strings.Repeat("A", 38) + `…">`, Role: "image", Name: "Logo"},
		"#code":  {HTML: `<p id="code">a &lt; b<script>…</script><svg>…</svg></p>`, Role: "paragraph"},
		"ul":     {HTML: "<ul>" + strings.Repeat("<li>Some item</li>", 11) + "<li>Some…</li>…</ul>", Role: "list"},
		"#tip":   {HTML: `<div id="tip" role="tooltip">Tip</div>`, Role: "tooltip"},

		"document.querySelector('#host').shadowRoot.firstChild": {HTML: "<h2>Inside</h2>", Role: "heading", Name: "Inside"},
	} {
		got := p.inspect(element)
		got.Computed = nil
		equal(t, element, got, want)
	}
}

func TestSecretsAreLeftOut(t *testing.T) {
	p := open(t, serve(t, files{"/": `
		<form id=form><input type=password value=hunter2><input type=hidden name=x value=hunter2></form>
		<input id=revealed autocomplete=current-password value=hunter2>
		<input id=named name=user_password value=hunter2>
		<textarea id=typed name=api_key>hunter2</textarea>
		<div id=data data-auth-token=hunter2 hx-headers='{"Authorization": "Bearer hunter2"}'></div>
		<a id=link href="https://me:hunter2@localhost/?access_token=hunter2">Go</a>
		<a id=cut href="https://me:hunter2` + strings.Repeat("x", 60) + `@localhost/">Go</a>
		<label><input id=labelled type=checkbox> Keep <input name=password value=hunter2></label>
		<i id=styled style="color: red"></i><style>#styled { background: url(/a.png?token=hunter2) }</style>`,
	}), "")
	for _, element := range []string{"#form", "#form input", "#revealed", "#named", "#typed", "#data", "#link", "#cut", "#labelled", "#styled", "body"} {
		if got := p.inspect(element); got.HTML == "" || strings.Contains(asJSON(got), "hunter2") {
			t.Errorf("%s gave %s", element, asJSON(got))
		}
	}
}

func TestStyles(t *testing.T) {
	url := serve(t, files{
		"/": `<link rel=stylesheet href="/site.css?v=3"><link rel=stylesheet href=/built.css>
<style>
#inline { color: blue }
</style>
<p id=pay class=pay></p><p id=inline></p><div class=list><p id=item></p></div><p id=mapped></p><p id=scripted></p>
<div id=host><template shadowrootmode=open><b></b></template></div>
<script>
const adopted = new CSSStyleSheet()
adopted.replaceSync('b { color: green }')
host.shadowRoot.adoptedStyleSheets = [adopted]
document.head.appendChild(document.createElement('style')).sheet.insertRule('#scripted { margin: 1px }')
</script>`,
		"/site.css": `*, ::before { box-sizing: border-box }

.other, .pay { color: red !important; /* color: pink; */ margin: 0 auto }
@media (min-width: 600px) {
  #pay { padding: 2px }
}
@media print { .pay { display: none } }

.list {
  & > p { color: grey }
  @media (width > 0) {
    display: flex }
}`,
		"/built.css":     "#mapped{top:0}\n/*# sourceMappingURL=built.css.map */",
		"/built.css.map": `{"version": 3, "sources": ["file:///app/styles/a%20b.scss"], "mappings": "AAMA"}`,
	})
	p := open(t, url, "/app")
	site := url + "/site.css"
	for element, want := range map[string][]inspect.Rule{
		"#pay": {
			{Selector: "#pay", File: site, Line: 5, Text: "@media (min-width: 600px) { padding: 2px }"},
			{Selector: ".pay", File: site, Line: 3, Text: "color: red !important; margin: 0 auto"},
		},
		"#inline":   {{Selector: "#inline", File: url + "/", Line: 3, Text: "color: blue"}},
		"#item":     {{Selector: ".list { & > p }", File: site, Line: 10, Text: "color: grey"}},
		".list":     {{Selector: ".list", File: site, Line: 12, Text: "@media (width > 0) { display: flex }"}},
		"#mapped":   {{Selector: "#mapped", File: "styles/a b.scss", Line: 7, Text: "top: 0"}},
		"#scripted": {{Selector: "#scripted", Text: "margin: 1px"}},

		"document.querySelector('#host').shadowRoot.firstChild": {{Selector: "b", Text: "color: green"}},
	} {
		equal(t, element, p.inspect(element).Styles, want)
	}
}

func TestTheBarsCorrectionsAreLeftOut(t *testing.T) {
	url := serve(t, files{
		"/":         "<link rel=stylesheet href=/site.css><p>Hi",
		"/site.css": "\np { height: 100vh }\n@media (min-height: 100px) { p { top: 0 } }",
	})
	p := open(t, url, "")
	p.Run(`const [tall, query] = document.styleSheets[0].cssRules, shorter = 'height: calc(100vh - var(--gloss-inset,0px))'
		tall.insertRule(shorter)
		query.media.mediaText = '(min-height: calc(100px + 44px))'
		document.adoptedStyleSheets = [new CSSStyleSheet()]
		document.adoptedStyleSheets[0].replaceSync('p {' + shorter + '}')`)
	equal(t, "the rules", p.inspect("p").Styles, []inspect.Rule{
		{Selector: "p", File: url + "/site.css", Line: 3, Text: "@media (…height…) { top: 0 }"},
		{Selector: "p", File: url + "/site.css", Line: 2, Text: "height: 100vh"},
	})
}

func TestElementInAFrame(t *testing.T) {
	url := serve(t, files{"/": "<iframe src=/inner></iframe>", "/inner": "<style>a { top: 0 }</style><a href=#>Home</a>"})
	equal(t, "the link", open(t, url, "").inspect("a"), inspect.Details{
		HTML: `<a href="#">Home</a>`, Role: "link", Name: "Home", Computed: map[string]string{"color": "rgb(0, 0, 238)"},
		Styles: []inspect.Rule{{Selector: "a", File: url + "/inner", Line: 1, Text: "top: 0"}},
	})
}

func TestDetailsStaySmall(t *testing.T) {
	long := strings.Repeat("<é>", 200)
	var rules strings.Builder
	for i := range 50 {
		fmt.Fprintf(&rules, "button:not(.%s%d) { content: %q }\n", strings.Repeat("x", 200), i, long)
	}
	p := open(t, serve(t, files{"/": fmt.Sprintf(`<style>%s</style><button aria-label=%[2]q title=%[2]q>%[2]s</button><script>
		const instance = (i) => ({type: {name: i + %[2]q, __file: '/' + 'd/'.repeat(60) + 'A.vue'}, vnode: {get ctx() { return instance(i + 1) }}})
		document.querySelector('button').__vnode = {ctx: instance(0)}</script>`, rules.String(), "x"+strings.Repeat("é&", 200)),
	}), "")
	got := p.inspect("button")
	var printed bytes.Buffer
	err := json.Indent(&printed, []byte(asJSON(got)), "      ", "  ")
	if err != nil || printed.Len() > 1400 || got.Source == nil || got.HTML == "" {
		t.Errorf("%d bytes, %v: %s", printed.Len(), err, &printed)
	}
}

func TestOverlappingInspectionsLeaveThePageAsItWas(t *testing.T) {
	p := open(t, serve(t, reactSite("app.js.map", files{"/app.js.map": appMap})), "/app")
	var pauses atomic.Int32
	p.Session.Listen(func(event devtools.Event) {
		if event.Method == "Debugger.paused" {
			pauses.Add(1)
		}
	})
	p.Run("const {port1, port2} = new MessageChannel(); port1.onmessage = () => { debugger; port2.postMessage(0) }; port2.postMessage(0)")

	request := p.request("p")
	want := details(request)
	if want.Source == nil || len(want.Styles) != 1 || want.Styles[0].Line == 0 || want.Role == "" {
		t.Fatalf("alone, it gave %s", asJSON(want))
	}
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() { equal(t, "one of several", details(request), want) })
	}
	all.Wait()

	equal(t, "pauses", pauses.Load(), 0)
	for method, params := range map[string]browsertest.Params{
		"DOM.getTopLayerElements":     nil,
		"Accessibility.getRootAXNode": nil,
		"Debugger.getScriptSource":    {"scriptId": "1"},
	} {
		if err := p.Call(method, params, nil); err == nil || !strings.Contains(err.Error(), "enabled") {
			t.Errorf("%s should find its domain off, and gave %v", method, err)
		}
	}
}

func TestDomainsThatWereOnStayOn(t *testing.T) {
	p := open(t, serve(t, files{"/": "<style>p { top: 0 }</style><p>Hi"}), "")
	var document struct{ Root struct{ NodeID int } }
	if err := p.Call("DOM.getDocument", nil, &document); err != nil {
		t.Fatal(err)
	}
	p.Do("CSS.enable", nil)
	equal(t, "the rules", p.inspect("p").Styles, []inspect.Rule{{Selector: "p", Text: "top: 0"}})
	p.Do("CSS.getMediaQueries", nil)
	p.Do("DOM.querySelector", browsertest.Params{"nodeId": document.Root.NodeID, "selector": "p"})
}

func TestAFrozenPageGivesNothingWhenTimeIsUp(t *testing.T) {
	p := open(t, serve(t, files{"/": "<p>Hi"}), "")
	request := p.request("p")
	ctx, timeUp := context.WithCancel(t.Context())
	p.Session.Listen(func(event devtools.Event) {
		if event.Method == "Page.javascriptDialogOpening" {
			timeUp()
		}
	})
	p.Session.Send(devtools.Raw{Method: "Runtime.evaluate", Params: map[string]any{"expression": "alert(1)"}})
	equal(t, "the details", inspect.Element(ctx, request), inspect.Details{})

	p.Do("Page.handleJavaScriptDialog", browsertest.Params{"accept": true})
	equal(t, "the markup afterwards", details(request).HTML, "<p>Hi</p>")
}

func TestComputedValuesReplaceUtilityClassRules(t *testing.T) {
	classes := "p-4 flex" + strings.Repeat(" hover:some-long-utility", 25)
	p := open(t, serve(t, files{"/": `<style>@layer utilities { .p-4 { padding: 16px } .flex { display: flex } }
		#card { width: 50%; color: red }</style><div id=card class="` + classes + `">Hi</div>`}), "")
	got := p.inspect("#card")
	equal(t, "the markup", got.HTML, `<div id="card" class="`+classes+`">Hi</div>`)
	equal(t, "the computed values", got.Computed, map[string]string{"padding": "16px", "display": "flex", "width": "50%", "color": "rgb(255, 0, 0)"})
	if len(got.Styles) != 1 || got.Styles[0].Selector != "#card" {
		t.Errorf("the rules are %s", asJSON(got.Styles))
	}
}
