package e2e

import "testing"

func TestAnchorSelectors(t *testing.T) {
	t.Parallel()
	bench := newAnchorBench(t)
	for _, test := range []struct{ html, want string }{
		{`<button id=pay data-testid=pay-now it></button>`, `[data-testid="pay-now"]`},
		{`<button id=pay class=big it></button>`, `#pay`},
		{`<p id=a.b it></p>`, `#a\.b`},
		{`<p id=twice class=first it></p><p id=twice></p>`, `p.first`},
		{`<input id=":r1:" name=email it><input name=phone>`, `input[name="email"]`},
		{`<button id=radix-_r_4_ aria-label='Say "hi"' it></button><button></button>`, `button[aria-label="Say \"hi\""]`},
		{`<a href=/cart it></a><a href=/></a>`, `a[href="/cart"]`},
		{`<p class="css-1x2y3z flex mt-2 is-active price" it></p><p></p>`, `p.price`},
		{`<div><p class=Card_title__x7Yz2></p><p class=Card_price__a8Bc3 it></p></div>`, `div > p:nth-of-type(2)`},
		{`<div id=summary><p></p><p></p><p it></p></div><p></p>`, `#summary > p:nth-of-type(3)`},
		{`<header><b></b></header><footer><div><b it></b></div></footer>`, `footer b`},
		{`<ul><li data-testid=a><div><b></b></div><li data-testid=b><div><b it></b></div></ul>`, `[data-testid="b"] b`},
		{`<ul id=list><li><div><b></b></div><li><div><b it></b></div></ul>`, `#list > li:nth-of-type(2) b`},
		{`<form id=trip><input name=id><input name=children><p></p><p it></p></form>`, `#trip > p:nth-of-type(2)`},
		{`<svg><foreignObject></foreignObject><foreignObject it></foreignObject></svg>`, `svg > foreignObject:nth-of-type(2)`},
		{`<o:p it></o:p>`, `o\:p`},
		{`<x-a><template shadowrootmode=open><div it><div></div></div></template></x-a>`, `:host > div`},
		{`<p title="Copy sk_live_madeup" class=key it></p><p></p>`, `p.key`},
		{`<img alt="Code for /join?token=madeup" class=code it><img>`, `img.code`},
		{`<input type=password value=hunter2 it><input>`, `input[type="password"]`},
	} {
		var got struct {
			Selector string
			Alone    bool
		}
		if bench.call(t, &got, "selector", test.html); got.Selector != test.want || !got.Alone {
			t.Errorf("%s:\n\tgot %s (matches it alone: %v), want %s", test.html, got.Selector, got.Alone, test.want)
		}
	}
}
