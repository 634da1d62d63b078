package inspect

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/redact"
)

const (
	maxHTML = 300
	// maxClasses is as in markup.js.
	maxClasses = 1000
	maxRole    = 30
	maxName    = 80
)

//go:embed markup.js
var markupFunction string

//go:embed secret.js
var secretModule string

// markupScript is markup.js, called with the rule that secret.js exports.
func markupScript() string {
	declaration := strings.Replace(secretModule, "export const secret", "const secret", 1)
	return fmt.Sprintf("function(picked) {\n%s\nreturn (%s)(picked, secret)}", declaration, markupFunction)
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

// accessible returns the role and name that a screen reader is given.
func accessible(ctx context.Context, r Request) (role, name string, err error) {
	release, err := r.Session.LockDomain(ctx, "Accessibility")
	if err != nil {
		return "", "", err
	}
	defer release()
	// Once asked, the page keeps its accessibility tree up to date until the domain is turned off.
	r.Session.Send(proto.AccessibilityEnable{})
	defer r.Session.Send(proto.AccessibilityDisable{})

	type value struct{ Type, Value string }
	var tree struct {
		Nodes []struct {
			Ignored    bool
			Role, Name value
		}
	}
	// rod's type would leave out a false fetchRelatives, which defaults to true.
	alone := devtools.Raw{Method: "Accessibility.getPartialAXTree", Params: map[string]any{"objectId": r.Object, "fetchRelatives": false}}
	err = r.Session.Call(ctx, alone, &tree)
	if err != nil || len(tree.Nodes) == 0 || tree.Nodes[0].Ignored {
		return "", "", err
	}
	node := tree.Nodes[0]
	// Chromium's internal roles, such as LabelText, mean nothing outside it.
	if node.Role.Type == "role" && node.Role.Value != "generic" && node.Role.Value != "none" {
		role = redact.Line(node.Role.Value, maxRole)
	}
	return role, redact.Code(node.Name.Value, maxName), nil
}
