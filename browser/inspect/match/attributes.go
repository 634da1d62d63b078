package match

// Reads a start tag's attributes, and the directives that frameworks write as attributes.

import (
	"bytes"
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"gloss/browser/internal/lazyregexp"
)

type attribute struct {
	// value has a markHole in place of each dynamic part.
	name, value string
	// optional is true if the element may lack the attribute.
	optional bool
	// code is the source of the expression, if the whole value is a single expression.
	code string
}

// directives are what a tag's attributes say about the tag itself.
type directives struct {
	region kind // choice, loop or 0
	// branch is set by v-if and v-else, keyed by a key attribute, and slot if the content goes into a component's slot.
	branch, keyed, slot bool
	// fills is true if code sets the element's content, as v-html does.
	fills bool
}

var (
	loopAttrs   = setOf("v-for x-for *ngfor *cdkvirtualfor ng-repeat th:each :for")
	branchAttrs = setOf("v-if v-else v-else-if")
	choiceAttrs = setOf("x-if ng-if th:if th:unless :if [ngif]")
	fillAttrs   = setOf("v-html v-text v-t x-html x-text th:text th:utext set:html set:text innerhtml .innerhtml [innerhtml] " +
		"[textcontent] [innertext] dangerouslysetinnerhtml data-i18n translate *ngtemplateoutlet [ngtemplateoutlet]")
	// binding captures the name of the attribute that a directive sets.
	binding = lazyregexp.New(`^(?:(?:v-bind|x-bind|th|bind|attr|prop)?:|[.?]|\[(?:attr\.|ng)?)([\w-]+)|^(class|style)(?::|list$)`)
	aliases = map[string]string{"classname": "class", "htmlfor": "for", "classappend": "class", "routerlink": "href", "defaultvalue": "value"}
	// innermostRegion is a conditional part of a value.
	innermostRegion = lazyregexp.New("[\x02-\x04][^\x02-\x04\x06]*\x06")
)

// readAttributes reads the attributes of the tokenizer's current tag. afterName is the tag's text after its name, and
// code has the source of each hole in the tag.
func (n *node) readAttributes(tokens *html.Tokenizer, afterName string, code []string) (d directives) {
	depth := 0 // how many regions are open; an attribute inside a region is optional
	follow := func(text string) {
		for _, b := range []byte(text) {
			switch b {
			case markIf, markLoop, markBlock:
				depth++
			case markEnd:
				depth--
			case markHole:
				n.spread, code = true, code[min(1, len(code)):]
			}
		}
	}
	follow(afterName[:max(0, strings.IndexAny(afterName, " \t\n/>"))])
	for _, more := tokens.TagName(); more; {
		var key, value []byte
		key, value, more = tokens.TagAttr()
		whole := string(key)
		name := strings.TrimLeft(whole, marks)
		follow(whole[:len(whole)-len(name)])
		optional := depth > 0
		if length := strings.IndexAny(name, marks); length >= 0 {
			follow(name[length:])
			name = name[:length]
		}
		a := attribute{name: name, value: withoutRegions(string(value)), optional: optional}
		if string(value) == string(markHole) && len(code) > 0 {
			a.code = code[0]
		}
		code = code[min(bytes.Count(value, []byte{markHole}), len(code)):]
		if name != "" {
			d.note(name)
			n.addAttribute(a)
		}
	}
	return d
}

// withoutRegions turns each conditional part of a value into a hole.
func withoutRegions(value string) string {
	for range maxNesting {
		if !strings.Contains(value, string(markEnd)) || !innermostRegion().MatchString(value) {
			break
		}
		value = innermostRegion().ReplaceAllString(value, string(markHole))
	}
	if stray := strings.IndexAny(value, marks[1:]); stray >= 0 {
		return value[:stray] + string(markHole)
	}
	return value
}

func (d *directives) note(name string) {
	switch {
	case loopAttrs[name] || strings.HasPrefix(name, "*mat") && strings.HasSuffix(name, "def"):
		d.region = loop
	case branchAttrs[name] || choiceAttrs[name] || name[0] == '*':
		d.region = cmp.Or(d.region, choice)
	}
	d.branch = d.branch || branchAttrs[name]
	d.keyed = d.keyed || name == "key" || name == ":key"
	d.slot = d.slot || name[0] == '#' || strings.HasPrefix(name, "v-slot")
	d.fills = d.fills || fillAttrs[name]
}

func (n *node) addAttribute(a attribute) {
	if a.name == "v-bind" || a.name == "x-bind" {
		n.spread = true
	}
	isDirective := strings.ContainsAny(a.name, ":@#*([.?") || strings.HasPrefix(a.name, "v-") || fillAttrs[a.name] ||
		a.name == "key" || a.name == "ref" || a.name == "classlist" || a.name == "i18n" || strings.HasPrefix(a.name, "asp-")
	if isDirective {
		if bound := binding().FindStringSubmatch(a.name); bound != nil {
			name := bound[1] + bound[2]
			n.attrs = append(n.attrs, attribute{name: cmp.Or(aliases[name], name), value: string(markHole), optional: true})
		}
	}
	// A directive stays on the element only if no compiler removes it. A dynamic attribute is absent if its value is null.
	a.optional = a.optional || isDirective || a.value == string(markHole)
	a.name = cmp.Or(aliases[a.name], a.name)
	n.attrs = append(n.attrs, a)
}
