package browser

import (
	"context"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

// attachExtra opens another DevTools session to a tab or frame, with its own domains and node ids. Closing the session
// detaches it, which undoes all of its settings.
func (c *Chromium) attachExtra(ctx context.Context, target proto.TargetTargetID) (*devtools.Session, error) {
	// Attach through a second browser session, so that the target is not announced as a new tab or frame.
	var second proto.TargetAttachToBrowserTargetResult
	if err := c.root.Call(ctx, proto.TargetAttachToBrowserTarget{}, &second); err != nil {
		return nil, err
	}
	browser := c.root.Child(second.SessionID)
	detach := func() {
		c.root.Send(proto.TargetDetachFromTarget{SessionID: second.SessionID})
		browser.Close()
	}
	var attached proto.TargetAttachToTargetResult
	if err := browser.Call(ctx, proto.TargetAttachToTarget{TargetID: target, Flatten: true}, &attached); err != nil {
		detach()
		return nil, err
	}
	session := browser.Child(attached.SessionID)
	context.AfterFunc(session.Context(), detach)
	return session, nil
}
