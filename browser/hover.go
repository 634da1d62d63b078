package browser

// Holding :hover on elements, so that a menu made in CSS stays open when the pointer goes to the comment box.

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

// hoverHold is a document's forced :hover. It has a DevTools session of its own, because a forced
// state lasts only as long as its node id, and others who use the document's session reset those.
type hoverHold struct {
	mu      sync.Mutex
	session *devtools.Session // nil while nothing is held
	release func()
}

// holdHover forces :hover on a node, or with the parameter false stops forcing it. With no node it lets go of all.
func holdHover(ctx context.Context, q question) (any, []proto.RuntimeRemoteObjectID, error) {
	hold := &q.document.hover
	hold.mu.Lock()
	defer hold.mu.Unlock()
	if q.node == "" {
		hold.endLocked()
		return nil, nil, nil
	}

	var on bool
	if err := json.Unmarshal(q.params, &on); err != nil {
		return nil, nil, err
	}
	var described proto.DOMDescribeNodeResult
	if err := q.document.session.Call(ctx, proto.DOMDescribeNode{ObjectID: q.node}, &described); err != nil {
		return nil, nil, err
	}
	if hold.session == nil {
		if err := hold.beginLocked(ctx, q.document); err != nil {
			hold.endLocked()
			return nil, nil, err
		}
	}
	return nil, nil, force(ctx, hold.session, described.Node.BackendNodeID, on)
}

func force(ctx context.Context, session *devtools.Session, node proto.DOMBackendNodeID, on bool) error {
	var pushed proto.DOMPushNodesByBackendIDsToFrontendResult
	err := session.Call(ctx, proto.DOMPushNodesByBackendIDsToFrontend{BackendNodeIDs: []proto.DOMBackendNodeID{node}}, &pushed)
	if err != nil || len(pushed.NodeIDs) == 0 {
		return err
	}
	states := []string{}
	if on {
		states = append(states, "hover")
	}
	return session.Call(ctx, proto.CSSForcePseudoState{NodeID: pushed.NodeIDs[0], ForcedPseudoClasses: states}, nil)
}

func (h *hoverHold) beginLocked(ctx context.Context, d *Document) error {
	var target proto.TargetGetTargetInfoResult
	if err := d.session.Call(ctx, proto.TargetGetTargetInfo{}, &target); err != nil {
		return err
	}
	// Attached through a second session of the browser's, the target is not announced as a new tab or frame.
	root := d.tab.context.chromium.root
	var aside proto.TargetAttachToBrowserTargetResult
	if err := root.Call(ctx, proto.TargetAttachToBrowserTarget{}, &aside); err != nil {
		return err
	}
	browser := root.Child(aside.SessionID)
	detach := sync.OnceFunc(func() {
		root.Send(proto.TargetDetachFromTarget{SessionID: aside.SessionID})
		browser.Close()
	})
	forget := context.AfterFunc(d.life, detach)
	h.release = func() {
		forget()
		detach()
	}

	var attached proto.TargetAttachToTargetResult
	if err := browser.Call(ctx, proto.TargetAttachToTarget{TargetID: target.TargetInfo.TargetID, Flatten: true}, &attached); err != nil {
		return err
	}
	h.session = browser.Child(attached.SessionID)
	h.session.Send(proto.DOMGetDocument{Depth: new(0)})
	return h.session.Call(ctx, proto.CSSEnable{}, nil)
}

func (h *hoverHold) endLocked() {
	if h.release != nil {
		h.release()
	}
	h.session, h.release = nil, nil
}
