package inspect

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/redact"
)

const (
	maxRules    = 5
	maxSelector = 80
	maxRuleText = 200

	// barVariables are in every declaration that the bar adds to make room for itself.
	barVariables = "var(--gloss-"
)

var vendorPrefix = regexp.MustCompile(`(?:^|: )-(?:webkit|moz|ms|o)-`)

// styles returns the strongest of the page's rules for the element, strongest first.
func styles(ctx context.Context, r Request) ([]Rule, error) {
	c, err := readCascade(ctx, r)
	if err != nil {
		return nil, err
	}
	maps := newMapLoader(r)
	var rules []Rule
	for _, match := range slices.Backward(c.matches) {
		rule := Rule{Selector: selectorOf(match), Text: declarationsOf(match.Rule)}
		if match.Rule.Origin != proto.CSSStyleSheetOriginRegular || rule.Selector == "" || rule.Text == "" {
			continue
		}
		if sheet := c.sheets[match.Rule.StyleSheetID]; sheet != nil {
			rule.File, rule.Line = locateRule(ctx, r, maps, sheet, match.Rule)
		}
		if !slices.Contains(rules, rule) {
			rules = append(rules, rule)
		}
		if len(rules) == maxRules {
			break
		}
	}
	return rules, nil
}

// selectorOf gives the strongest of the selectors that matched, or "" for a
// reset that matches everything. A nested rule's follows those around it.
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
	if selector == "" {
		return ""
	}
	for _, outer := range around {
		selector = outer + " { " + selector + " }"
	}
	return redact.Code(selector, maxSelector)
}

// isNestedDeclarations reports whether a rule is declarations that follow a nested rule, or stand in a nested @media.
func isNestedDeclarations(rule *proto.CSSCSSRule) bool {
	return len(rule.SelectorList.Selectors) == 0 && len(rule.NestingSelectors) > 0
}

// declarationsOf gives a rule's declarations as they were written, inside the conditions under which they hold.
func declarationsOf(rule *proto.CSSCSSRule) string {
	var declarations []string
	for _, property := range rule.Style.CSSProperties {
		// Where a rule has a text, properties without one are longhands that Chromium derived. One in a comment is "disabled".
		isAuthored := property.Text != "" || rule.Style.Range == nil
		if isAuthored && !property.Disabled && !strings.Contains(property.Value, barVariables) {
			declarations = append(declarations, property.Name+": "+property.Value)
		}
	}
	if declarations == nil {
		return ""
	}
	text := strings.Join(declarations, "; ")
	if len(text) > maxRuleText { // Tools add these by the dozen.
		text = cmp.Or(strings.Join(slices.DeleteFunc(declarations, vendorPrefix.MatchString), "; "), text)
	}
	for _, container := range rule.ContainerQueries {
		text = "@container " + container.Text + " { " + text + " }"
	}
	for _, media := range rule.Media {
		condition := media.Text
		if media.Range == nil && strings.Contains(condition, "height") && strings.Contains(condition, "calc(") {
			condition = "(…height…)" // The bar has moved its threshold.
		}
		text = "@media " + condition + " { " + text + " }"
	}
	return redact.Code(text, maxRuleText)
}

// locateRule gives a rule's file, as a path if one is known and otherwise as a URL.
func locateRule(ctx context.Context, r Request, maps *mapLoader, sheet *proto.CSSCSSStyleSheetHeader, rule *proto.CSSCSSRule) (file string, line int) {
	address, isServed := sheet.SourceURL, !sheet.IsConstructed && !sheet.HasSourceURL && isWebURL(sheet.SourceURL)
	if !isServed {
		address = viteID(ctx, r, sheet)
	}
	start := rule.Style.Range
	if selectors := rule.SelectorList.Selectors; len(selectors) > 0 && selectors[0].Range != nil {
		start = selectors[0].Range
	}
	if start != nil && sheet.SourceMapURL != "" {
		if original := maps.load(ctx, address, sheet.SourceMapURL).original(start.StartLine+1, start.StartColumn+1); original.source != "" {
			return sheetName(original.source, r.Dir), original.line
		}
	}
	// Vite inlines imports and cuts styles out of components; Chromium rewrites a style element that a script has changed.
	if start == nil || !isServed || sheet.IsInline && sheet.IsMutable {
		return sheetName(address, r.Dir), 0
	}
	return sheetName(address, r.Dir), int(sheet.StartLine) + start.StartLine + 1
}

func sheetName(source, dir string) string {
	if !isWebURL(source) {
		return locationOf(pathOf(source), dir).file
	}
	source, _, _ = strings.Cut(source, "?")
	source, _, _ = strings.Cut(source, "#")
	return redact.Code(source, maxFile)
}

// viteID returns the file from which Vite made a style element, or "".
func viteID(ctx context.Context, r Request, sheet *proto.CSSCSSStyleSheetHeader) string {
	var owner struct{ Node struct{ Attributes []string } }
	if sheet.OwnerNode == 0 || r.Session.Call(ctx, proto.DOMDescribeNode{BackendNodeID: sheet.OwnerNode}, &owner) != nil {
		return ""
	}
	for attribute := range slices.Chunk(owner.Node.Attributes, 2) {
		if len(attribute) == 2 && attribute[0] == "data-vite-dev-id" {
			file, _, _ := strings.Cut(attribute[1], "?")
			return file
		}
	}
	return ""
}
