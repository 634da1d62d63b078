package inspect

import (
	"context"
	_ "embed"
	"fmt"
	"net/url"
	"strings"

	"gloss/browser/inspect/match"
)

//go:embed describe.js
var describeModule string

//go:embed surroundings.js
var surroundingsFunction string

// withDescribe wraps a function in a script that calls it with the element, the export of describe.js, and an optional depth.
func withDescribe(function string) string {
	declaration := strings.Replace(describeModule, "export const describe", "const describe", 1)
	return fmt.Sprintf("function(element, depth) {\n%s\nreturn (%s)(element, describe, depth)}", declaration, function)
}

// surroundings are what surroundings.js returns.
type surroundings struct {
	Target match.ElementTree
	Page   string
	Served []string
}

func readSurroundings(ctx context.Context, r Request) (found surroundings) {
	_ = callOn(ctx, r.Session, r.Object, withDescribe(surroundingsFunction), &found) // On error the tree is empty, and matches nothing.
	found.Page, _ = url.PathUnescape(found.Page)                                     // On error the page is "".
	return found
}
