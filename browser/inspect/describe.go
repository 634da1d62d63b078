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

// withDescribe makes a script of a function that takes an element, what describe.js exports, and perhaps a depth.
func withDescribe(function string) string {
	declaration := strings.Replace(describeModule, "export const describe", "const describe", 1)
	return fmt.Sprintf("function(element, depth) {\n%s\nreturn (%s)(element, describe, depth)}", declaration, function)
}

// surroundings are what surroundings.js returns.
type surroundings struct {
	Target match.Target
	Page   string
	Served []string
}

func readSurroundings(ctx context.Context, r Request) (found surroundings) {
	_ = callOn(ctx, r.Session, r.Object, withDescribe(surroundingsFunction), &found) // An empty target is found nowhere.
	found.Page, _ = url.PathUnescape(found.Page)                                     // Likewise.
	return found
}
