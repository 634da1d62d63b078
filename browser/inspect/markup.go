package inspect

import (
	"context"
	_ "embed"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/internal/redact"
)

const (
	maxHTML = 300
	maxRole = 30
	maxName = 80
)

//go:embed markup.js
var markupScript string

func markup(ctx context.Context, r Request) (string, error) {
	var html string
	err := callOn(ctx, r.Session, r.Object, markupScript, &html)
	return redact.Text(html, maxHTML), err
}

// accessible returns the role and name that a screen reader is given.
func accessible(ctx context.Context, r Request) (role, name string, err error) {
	type value struct{ Type, Value string }
	var tree struct {
		Nodes []struct {
			Ignored    bool
			Role, Name value
		}
	}
	err = r.Session.Call(ctx, proto.AccessibilityGetPartialAXTree{ObjectID: r.Object}, &tree)
	if err != nil || len(tree.Nodes) == 0 || tree.Nodes[0].Ignored {
		return "", "", err
	}
	node := tree.Nodes[0]
	// Chromium's internal roles, such as LabelText, mean nothing outside it.
	if node.Role.Type == "role" && node.Role.Value != "generic" && node.Role.Value != "none" {
		role = redact.Line(node.Role.Value, maxRole)
	}
	return role, redact.Text(node.Name.Value, maxName), nil
}
