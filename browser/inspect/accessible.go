package inspect

import (
	"context"
	_ "embed"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/redact"
)

const (
	maxRole = 30
	maxName = 80
)

//go:embed accessible.js
var accessibleFunction string

// roleAndName is an element's role and name, as a screen reader receives them.
type roleAndName struct{ Role, Name string }

// accessible returns the element's role and name. It asks Chromium, except in a large document, because Chromium builds
// the whole accessibility tree to answer, and the page freezes meanwhile.
func accessible(ctx context.Context, r Request) (role, name string, err error) {
	var found *roleAndName
	if err = callOn(ctx, r.Session, r.Object, accessibleFunction, &found); err == nil && found == nil {
		found, err = readAccessibilityTree(ctx, r)
	}
	if err != nil {
		return "", "", err
	}
	if found.Role == "generic" || found.Role == "none" || found.Role == "presentation" {
		found.Role = ""
	}
	return redact.Line(found.Role, maxRole), redact.Code(found.Name, maxName), nil
}

func readAccessibilityTree(ctx context.Context, r Request) (*roleAndName, error) {
	release, err := r.Session.LockDomain(ctx, "Accessibility")
	if err != nil {
		return nil, err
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
		return &roleAndName{}, err
	}
	node := tree.Nodes[0]
	if node.Role.Type != "role" { // Chromium's internal roles, such as LabelText, mean nothing outside it.
		node.Role.Value = ""
	}
	return &roleAndName{node.Role.Value, node.Name.Value}, nil
}
