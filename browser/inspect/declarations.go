package inspect

// Finds the rule that wins the cascade for each property that the reviewer can adjust.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/internal/lazyregexp"
)

// Declaration is the rule that gives a property its value. File is a URL where no path is known.
type Declaration struct {
	Selector string
	File     string
	Line     int
	// FromVariable is set if the value is one CSS variable.
	FromVariable string
}

// setters matches, for each adjustable property, the properties that set all or part of it.
var setters = map[string]lazyregexp.Regexp{
	"font-size":        lazyregexp.New(`^(all|font|font-size)$`),
	"font-weight":      lazyregexp.New(`^(all|font|font-weight)$`),
	"color":            lazyregexp.New(`^(all|color)$`),
	"background-color": lazyregexp.New(`^(all|background|background-color)$`),
	"padding":          lazyregexp.New(`^(all|padding(-.+)?)$`),
	"margin":           lazyregexp.New(`^(all|margin(-.+)?)$`),
	"gap":              lazyregexp.New(`^(all|(grid-)?(row-|column-)?gap)$`),
	"border-radius":    lazyregexp.New(`^(all|border(-.+)?-radius)$`),
}

var (
	stateSelector = lazyregexp.New(`:(hover|focus|active)`)
	negation      = lazyregexp.New(`:not\([^()]*\)`)
	oneVariable   = lazyregexp.New(`^var\(\s*(--[\w-]{1,80})\s*[,)][^()]*\)?\s*(!important)?$`)
)

// declarations returns the winning rule for each adjustable property. It omits a property that is inherited, set in the style
// attribute, or set by a rule that is noise or is not in located.
func (c cascade) declarations(located []*matchedRule) map[string]Declaration {
	found := map[string]Declaration{}
	for property, setter := range setters {
		rule, winner := c.winner(setter())
		i := slices.IndexFunc(located, func(m *matchedRule) bool { return m.raw == rule })
		if i < 0 || located[i].isNoise() {
			continue
		}
		declaration := Declaration{Selector: located[i].Selector, File: located[i].File, Line: located[i].Line}
		if variable := oneVariable().FindStringSubmatch(winner.Value); variable != nil {
			declaration.FromVariable = variable[1]
		}
		found[property] = declaration
	}
	if len(found) == 0 {
		return nil
	}
	return found
}

// winner is the rule whose declaration applies while the element has neither hover nor focus, or nil.
func (c cascade) winner(setter *regexp.Regexp) (rule *proto.CSSCSSRule, winner *proto.CSSCSSProperty) {
	for _, match := range c.matches {
		declared := strongestIn(match.Rule.Style, setter)
		if declared == nil || match.Rule.Origin != proto.CSSStyleSheetOriginRegular || needsState(match) {
			continue
		}
		// Among important declarations, the earlier layer wins.
		if winner == nil || !winner.Important || declared.Important && layerOf(rule) == layerOf(match.Rule) {
			rule, winner = match.Rule, declared
		}
	}
	if inline := strongestIn(c.inline, setter); winner == nil || inline != nil && (inline.Important || !winner.Important) {
		return nil, nil
	}
	return rule, winner
}

func strongestIn(style *proto.CSSCSSStyle, setter *regexp.Regexp) (strongest *proto.CSSCSSProperty) {
	if style == nil {
		return nil
	}
	for _, property := range style.CSSProperties {
		if isAuthored(style, property) && setter.MatchString(property.Name) && (strongest == nil || property.Important || !strongest.Important) {
			strongest = property
		}
	}
	return strongest
}

// needsState reports whether a rule matches only because of hover or focus.
func needsState(match *proto.CSSRuleMatch) bool {
	hasState := func(selector string) bool {
		return stateSelector().MatchString(negation().ReplaceAllString(selector, ""))
	}
	selectors := match.Rule.SelectorList.Selectors
	matchesAtRest := len(selectors) == 0 || slices.ContainsFunc(match.MatchingSelectors, func(i int) bool {
		return i < len(selectors) && !hasState(selectors[i].Text)
	})
	return !matchesAtRest || slices.ContainsFunc(match.Rule.NestingSelectors, hasState)
}

func layerOf(rule *proto.CSSCSSRule) string {
	var names strings.Builder
	for _, layer := range rule.Layers {
		names.WriteString(layer.Text + ".")
	}
	return names.String()
}
