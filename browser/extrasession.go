package browser

import (
	"context"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

// attachExtra opens another DevTools session to a tab or frame, with domains and
// node ids of its own. Closing it detaches it, which undoes all that it has set.
func (c *Chromium) attachExtra(ctx context.Context, target proto.TargetTargetID) (*devtools.Session, error) {
	// Attached through a second session of the browser's, the target is not announced as a new tab or frame.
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
