package inspect

// Removes the suffixes that bundlers add to distinguish two functions with the same name.

import (
	"slices"
	"strings"

	"gloss/browser/internal/lazyregexp"
)

var (
	// dollarSuffix is Rollup's, as in Button$1.
	dollarSuffix = lazyregexp.New(`\$\d+$`)
	// digitSuffix is esbuild's, which counts from 2, as in Typography2. It does not match H2 or Base64.
	digitSuffix = lazyregexp.New(`^(\w+[A-Za-z])[2-9]$`)
)

// removeBundlerSuffixes gives each site's owner the name that it has in the source. An author may also end a name with
// a digit, so a digit is removed only where bundlers are known to add one: in a library's bundle, and in `const Card =
// memo(function Card() {…})`, which is recognised by its file name.
func removeBundlerSuffixes(sites []site) {
	// A build that records no positions makes every site look like a library's.
	knowsApp := slices.ContainsFunc(sites, func(s site) bool { return !s.looksLikeLibrary() })
	for i, s := range sites {
		name := dollarSuffix().ReplaceAllString(s.Owner, "")
		if found := digitSuffix().FindStringSubmatch(name); found != nil && s.Function != "" {
			inOwnFile := strings.Contains(s.File+strings.Join(s.Stack, " "), "/"+found[1]+".")
			if knowsApp && s.looksLikeLibrary() || s.Function == "wrapped" && inOwnFile {
				name = found[1]
			}
		}
		sites[i].Owner = name
	}
}
