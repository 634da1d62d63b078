package inspect

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/internal/lazyregexp"
	"gloss/browser/redact"
)

const (
	maxRules        = 5
	maxMatchedRules = 80
	maxSelector     = 80
	maxRuleText     = 200

	// barVariables marks the declarations that the bar adds to make room for itself.
	barVariables = "var(--gloss-"
)

var (
	vendorPrefix   = lazyregexp.New(`(?:^|: )-(?:webkit|moz|ms|o)-`)
	scopeAttribute = lazyregexp.New(`\b\[data-(?:v|astro-cid)-\w+\]`)
)

// styles returns the page's highest-priority rules for the element, highest first, and those that set its adjustable properties.
func styles(ctx context.Context, r Request) ([]Rule, map[string]Declaration, error) {
	c, err := readCascade(ctx, r)
	if err != nil {
		return nil, nil, err
	}
	maps, viteFiles := newMapLoader(r), map[proto.CSSStyleSheetID]string{}
	var matched []*matchedRule
	for _, match := range slices.Backward(c.matches) {
		m := &matchedRule{Rule: Rule{Selector: selectorOf(match), Text: declarationsOf(match.Rule)}, raw: match.Rule}
		if match.Rule.Origin != proto.CSSStyleSheetOriginRegular || m.Selector == "" || m.Text == "" {
			continue
		}
		if header := c.sheets[match.Rule.StyleSheetID]; header != nil {
			if _, known := viteFiles[header.StyleSheetID]; !known {
				viteFiles[header.StyleSheetID] = viteFile(ctx, r, header)
			}
			m.locate(ctx, r, maps, header, viteFiles[header.StyleSheetID])
		}
		if matched = append(matched, m); len(matched) == maxMatchedRules {
			break
		}
	}
	searchRules(ctx, r, matched)
	var rules []Rule
	for _, m := range matched {
		if len(rules) < maxRules && !m.isNoise() && !slices.Contains(rules, m.Rule) {
			rules = append(rules, m.Rule)
		}
	}
	return rules, c.declarations(matched), nil
}

// selectorOf returns the longest selector that matched, or "" for a reset that matches everything. A nested rule's
// selector is shown inside those of its enclosing rules.
func selectorOf(match *proto.CSSRuleMatch) string {
	var selector string
	around := match.Rule.NestingSelectors
	if isNestedDeclarations(match.Rule) {
		selector, around = around[0], around[1:]
	}
	for _, index := range match.MatchingSelectors {
		if index < len(match.Rule.SelectorList.Selectors) {
			if text := match.Rule.SelectorList.Selectors[index].Text; text != "*" && len(text) > len(selector) {
				selector = text
			}
		}
	}
	if selector == "" || selector == "*" {
		return ""
	}
	for _, outer := range around {
		selector = outer + " { " + selector + " }"
	}
	return redact.Code(scopeAttribute().ReplaceAllString(selector, ""), maxSelector)
}

// isNestedDeclarations reports whether a rule consists of bare declarations that follow a nested rule, or are inside a nested @media.
func isNestedDeclarations(rule *proto.CSSCSSRule) bool {
	return len(rule.SelectorList.Selectors) == 0 && len(rule.NestingSelectors) > 0
}

// authored gives a rule's declarations as they were written.
func authored(rule *proto.CSSCSSRule) (declarations []string) {
	for _, property := range rule.Style.CSSProperties {
		if isAuthored(rule.Style, property) {
			declarations = append(declarations, property.Name+": "+property.Value)
		}
	}
	return declarations
}

func isAuthored(style *proto.CSSCSSStyle, property *proto.CSSCSSProperty) bool {
	// In a rule with source text, properties without text are longhands that Chromium derived. A commented-out
	// property is "disabled".
	return (property.Text != "" || style.Range == nil) && !property.Disabled && !strings.Contains(property.Value, barVariables)
}

// declarationsOf returns a rule's declarations, wrapped in its @media and @container conditions.
func declarationsOf(rule *proto.CSSCSSRule) string {
	declarations := authored(rule)
	if declarations == nil {
		return ""
	}
	text := strings.Join(declarations, "; ")
	if len(text) > maxRuleText { // Make room by dropping vendor prefixes, which tools generate.
		text = cmp.Or(strings.Join(slices.DeleteFunc(declarations, vendorPrefix().MatchString), "; "), text)
	}
	for _, container := range rule.ContainerQueries {
		text = "@container " + container.Text + " { " + text + " }"
	}
	for _, media := range rule.Media {
		condition := media.Text
		if media.Range == nil && strings.Contains(condition, "height") && strings.Contains(condition, "calc(") {
			condition = "(…height…)" // The bar has rewritten this query to allow for its own height.
		}
		text = "@media " + condition + " { " + text + " }"
	}
	return redact.Code(text, maxRuleText)
}
