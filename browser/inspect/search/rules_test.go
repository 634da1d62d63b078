package search_test

import (
	"strings"
	"testing"

	"gloss/browser/inspect/search"
	"gloss/browser/inspect/sheet"
)

func TestWhereRulesAreWritten(t *testing.T) {
	files := project{
		"src/main.css": "\uFEFF@import 'tailwindcss';\r\n@import url(./parts/base.css);\r\n/* .a { top: 0 } */\r\n.a { top: 0 }\r\n" +
			"@media (min-width: 600px) {\r\n  .a { top: 0 }\r\n}\r\n.a { left: 0 }\r\n.badge { @apply px-2; }\r\n@utility tab { tab-size: 4 }",
		"src/parts/base.css":   "@import '../main.css';\nh1,\nh2 > a[href='x'] { margin: 0 }\n.twin { top: 0 }\n.twin { top: 0 }",
		"src/card.module.css":  ".small { top: 0 }\n.big { top: 0 }",
		"src/app.scss":         "@use '@/parts/menu';",
		"src/parts/_menu.scss": ".menu {\n  // &-item { color: $red }\n  &-item { color: $red }\n  a:hover { color: #{$blue}; }\n}",
		"src/Card.vue":         "<template><p/></template>\n<style scoped>\n.price { color: red }\n.price :deep(b) { color: red }\n</style>",
		"public/site.css":      "\n.pay { color: red }",
	}
	for _, c := range []struct{ file, selectors, condition, declaration, want string }{
		{"/app/src/main.css", ".a", "", "top: 0", "src/main.css:4"},
		{"/app/src/main.css", ".a", "(width >= 600px)", "top: 0", "src/main.css:6"},
		{"/app/src/main.css", ".a", "", "left: 0", "src/main.css:8"},
		{"/app/src/main.css", ".badge", "", "padding-inline: 8px", "src/main.css:9"},
		{"/app/src/main.css", ".tab", "", "tab-size: 4", "src/main.css:10"},
		{"/app/src/main.css", `h1, h2>a[href="x"]`, "", "margin: 0", "src/parts/base.css:2"},
		{"/app/src/main.css", ".twin", "", "top: 0", "src/parts/base.css"},
		{"/app/src/main.css", ".p-4", "", "padding: 1rem", "generated"},
		{"/app/src/card.module.css", "._big_8uo8o_5", "", "top: 0", "src/card.module.css:2"},
		{"/app/src/card.module.css", ".big-x7", "", "top: 0", "src/card.module.css"},
		{"/app/src/app.scss", ".menu-item", "", "color: red", "src/parts/_menu.scss:3"},
		{"/app/src/app.scss", ".menu { & a:hover", "", "color: blue", "src/parts/_menu.scss:4"},
		{"/app/src/app.scss", ".unknown", "", "color: red", ""},
		{"/app/src/Card.vue", ".price[data-v-7a7a37b1]", "", "color: red", "src/Card.vue:3"},
		{"/app/src/Card.vue", ".price[data-v-7a7a37b1] b", "", "color: red", "src/Card.vue:4"},
		{"site.css", ".pay", "", "color: red", "public/site.css:2"},
	} {
		rule := sheet.Rule{Selectors: strings.Split(c.selectors, " { "), Declarations: []string{c.declaration}}
		if c.condition != "" {
			rule.Conditions = []string{c.condition}
		}
		location := files.search(t, search.Query{Rules: []search.Rule{{File: c.file, Rule: rule}}}).Rules[0]
		got := show(location)
		if location.Generated {
			got += "generated"
		}
		if got != c.want {
			t.Errorf("%s { %s } is at %q and not %q", c.selectors, c.declaration, got, c.want)
		}
	}
}
