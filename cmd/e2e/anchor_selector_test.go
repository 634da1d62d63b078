package e2e

import (
	"strings"
	"testing"
)

func TestAnchorSelectors(t *testing.T) {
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

func TestAnchorGeneratedNames(t *testing.T) {
	bench := newAnchorBench(t)
	for want, names := range map[bool]string{
		true: `:r1: «r1» _r_1_ _R_2aH1_ radix-:r5: radix-_r_a_ headlessui-menu-button-3 react-aria123-4 react-select-2-input
			mui-12 css-1x2y3z css-abcdef sc-bdVaJa kXyZab eWcIWp gqbKuF jsx-2947163892 svelte-1u8sk2p astro-j7pv25f6 jss42 ember412
			makeStyles-root-12 Card_title__x7Yz2 Card_title__abcde page-module__E0kJGG__main _title_1h3k9_12 title-module_root
			x1lliihq mat-input-0 cdk-overlay-3 v-12 el-id-1024-7 ng-tns-c12-3 m_77c9d27d e1a2b3c40 a3f9c2e
			550e8400-e29b-41d4-a716-446655440000 row-1798000000000 ag-142-input ion-overlay-3 select2-s-result-0wap-Pear`,
		false: `summary price main-nav site_header card__title card--featured btn btn-primary navbar-brand MuiButton-root
			ant-btn productCard ProductCard isOpen signUpForm userID step2 step2Title h1 col-md-6 item-3 oauth2 i18n
			checkout-form search FAQ faqs myBtn html5 strength rhythm-section dark Modal_overlay tooltip CTAButton`,
	} {
		for name := range strings.FieldsSeq(names) {
			var got bool
			if bench.call(t, &got, "isGenerated", name); got != want {
				t.Errorf("%s is generated: got %v, want %v", name, got, want)
			}
		}
	}
}
