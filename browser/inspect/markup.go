package inspect

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	"gloss/browser/redact"
)

const (
	maxHTML = 300
	// maxClasses matches OWN_CLASS_LENGTH in markup.js.
	maxClasses = 1000
)

//go:embed markup.js
var markupFunction string

//go:embed secret.js
var secretModule string

// markupScript is markup.js, called with the rule that secret.js exports.
func markupScript() string {
	declaration := strings.Replace(secretModule, "export function", "function", 1)
	return fmt.Sprintf("function(picked) {\n%s\n%s\nreturn (%s)(picked, secretRule(redact))}", redact.Script(), declaration, markupFunction)
}

// markup returns an excerpt of the element, and whether its accessible name is safe to pass on.
func markup(ctx context.Context, r Request) (html string, nameIsSafe bool, err error) {
	var found struct {
		HTML          string
		NameIsTainted bool
	}
	if err := callOn(ctx, r.Session, r.Object, markupScript(), &found); err != nil {
		return "", false, err
	}
	return redact.Code(found.HTML, maxHTML+maxClasses), !found.NameIsTainted, nil
}
