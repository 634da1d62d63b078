package browser

// Forces :hover on elements, so that a menu made in CSS stays open when the pointer goes to the comment box.

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

// forcedHover is a document's forced :hover. It has a DevTools session of its own, because a forced
// state lasts only as long as its node id, and others who use the document's session reset those.
type forcedHover struct {
	mu      sync.Mutex
	session *devtools.Session // nil while nothing is forced
	release func()
}

// forceHover forces :hover on a node, or with the parameter false stops forcing it. With no node it lets go of all.
func forceHover(ctx context.Context, call serviceCall) (any, []proto.RuntimeRemoteObjectID, error) {
	hover := &call.document.hover
	hover.mu.Lock()
	defer hover.mu.Unlock()
	if call.node == "" {
		hover.endLocked()
		return nil, nil, nil
	}

	var on bool
	if err := json.Unmarshal(call.params, &on); err != nil {
		return nil, nil, err
	}
	var described proto.DOMDescribeNodeResult
	if err := call.document.session.Call(ctx, proto.DOMDescribeNode{ObjectID: call.node}, &described); err != nil {
		return nil, nil, err
	}
	if hover.session == nil {
		if err := hover.beginLocked(ctx, call.document); err != nil {
			hover.endLocked()
			return nil, nil, err
		}
	}
	return nil, nil, setHover(ctx, hover.session, described.Node.BackendNodeID, on)
}

func setHover(ctx context.Context, session *devtools.Session, node proto.DOMBackendNodeID, on bool) error {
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

func (h *forcedHover) beginLocked(ctx context.Context, d *Document) error {
	var target proto.TargetGetTargetInfoResult
	if err := d.session.Call(ctx, proto.TargetGetTargetInfo{}, &target); err != nil {
		return err
	}
	// Attached through a second session of the browser's, the target is not announced as a new tab or frame.
	root := d.tab.context.chromium.root
	var second proto.TargetAttachToBrowserTargetResult
	if err := root.Call(ctx, proto.TargetAttachToBrowserTarget{}, &second); err != nil {
		return err
	}
	browser := root.Child(second.SessionID)
	detach := sync.OnceFunc(func() {
		root.Send(proto.TargetDetachFromTarget{SessionID: second.SessionID})
		browser.Close()
	})
	forget := context.AfterFunc(d.ctx, detach)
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

func (h *forcedHover) endLocked() {
	if h.release != nil {
		h.release()
	}
	h.session, h.release = nil, nil
}
