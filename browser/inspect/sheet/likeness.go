package sheet

// Compares a rule as written with one that tools have scoped, hashed and flattened.

import (
	"slices"
	"strings"

	"gloss/browser/internal/lazyregexp"
)

const maxSelectors = 200

var (
	// scoping is what Vue, Svelte, Astro and Angular add to a selector.
	scoping = lazyregexp.New(`\[(data-v-|data-astro-cid-|_ng(content|host)-)[^\]]*\]|:where\(\.(svelte|astro|s)-[\w-]+\)|\.svelte-[a-z0-9]{5,}`)
	// unscoping matches the pseudo-classes that turn scoping off.
	unscoping = lazyregexp.New(`::?(?:deep|global|slotted|local|v-deep)\(([^()]*)\)`)
	// hashed is a class of a CSS module, as Vite names it.
	hashed     = lazyregexp.New(`\._([\w-]+)_[a-z0-9]{5}_\d+`)
	combinator = lazyregexp.New(`\s*([>+~,])\s*`)
	unquoted   = strings.NewReplacer(`"`, "", "'", "", "::", ":")
)

// flatten expands nested selectors, and removes the scoping and hashes that tools add.
func flatten(nested []string) []string {
	var flat []string
	for _, list := range nested {
		var next []string
		for _, selector := range splitList(list) {
			if flat == nil {
				next = append(next, selector)
			}
			for _, outer := range flat[:min(len(flat), maxSelectors-min(len(next), maxSelectors))] {
				if !strings.Contains(selector, "&") {
					next = append(next, outer+" "+selector)
				} else if len(outer)*len(selector) < 1<<16 {
					next = append(next, strings.ReplaceAll(selector, "&", outer))
				}
			}
		}
		flat = next
	}
	for i, selector := range flat {
		selector = unscoping().ReplaceAllString(scoping().ReplaceAllString(hashed().ReplaceAllString(selector, ".$1"), ""), "$1")
		flat[i] = combinator().ReplaceAllString(unquoted.Replace(strings.Join(strings.Fields(selector), " ")), "$1")
	}
	return flat
}

func splitList(list string) (selectors []string) {
	depth, start := 0, 0
	for i, r := range list + "," {
		switch {
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth--
		case r == ',' && depth <= 0:
			selectors, start = append(selectors, strings.TrimSpace(list[start:i])), i+1
		}
	}
	return selectors
}

func plain(text string) string {
	return strings.ToLower(unquoted.Replace(strings.Join(strings.Fields(text), "")))
}

// Likeness scores how similar the page's rule is to this one. It is 0 if the page's rule cannot have come from this one.
func (w *Written) Likeness(page Flat) int {
	if !slices.ContainsFunc(page.selectors, func(selector string) bool { return slices.Contains(w.flat, selector) }) {
		return 0
	}
	score := 0
	for _, declaration := range w.Declarations {
		declaration = plain(declaration)
		name, _, _ := strings.Cut(declaration, ":")
		if slices.Contains(page.declarations, declaration) {
			score += 4
		} else if slices.ContainsFunc(page.declarations, func(other string) bool { return strings.HasPrefix(other, name+":") }) {
			score += 2
		}
	}
	if score == 0 && !w.open {
		return 0
	}
	for _, same := range []bool{
		slices.Equal(w.flat, page.selectors),
		len(w.Declarations) == len(page.declarations),
		len(w.Conditions) == len(page.conditions),
		slices.Equal(plainSet(w.Conditions), page.conditions),
	} {
		if same {
			score++
		}
	}
	return score + 1
}

// Flat is a page's rule, ready to be compared.
type Flat struct{ selectors, conditions, declarations []string }

// Flat prepares the rule for [Written.Likeness].
func (r Rule) Flat() Flat {
	return Flat{flatten(r.Selectors[:min(len(r.Selectors), maxNesting)]), plainSet(r.Conditions), plainSet(r.Declarations)}
}

func plainSet(texts []string) (set []string) {
	for _, text := range texts {
		set = append(set, plain(text))
	}
	slices.Sort(set)
	return set
}
