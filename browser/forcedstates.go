package browser

// Forces :hover and :focus on elements, so that a menu made in CSS stays open when the pointer and the focus go to the comment box.

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

// forcedStates holds a document's forced pseudo-classes. It has a DevTools session of its own, because a forced
// state lasts only as long as its node id, and others who use the document's session reset those.
type forcedStates struct {
	mu      sync.Mutex
	session *devtools.Session // nil while nothing is forced
	release func()
}

// forceStates sets the pseudo-classes, such as "hover", that are forced on a node. With no node it lets go of all.
func forceStates(ctx context.Context, call serviceCall) (any, []proto.RuntimeRemoteObjectID, error) {
	forced := &call.document.forced
	forced.mu.Lock()
	defer forced.mu.Unlock()
	if call.node == "" {
		defer forced.endLocked()
		if forced.session == nil {
			return nil, nil, nil
		}
		// Detaching undoes the states too, but only some time after the script has gone on to ask what is hovered.
		return nil, nil, forced.session.Call(ctx, proto.CSSDisable{}, nil)
	}

	var states []string
	if err := json.Unmarshal(call.params, &states); err != nil {
		return nil, nil, err
	}
	var described proto.DOMDescribeNodeResult
	if err := call.document.session.Call(ctx, proto.DOMDescribeNode{ObjectID: call.node}, &described); err != nil {
		return nil, nil, err
	}
	if forced.session == nil {
		if err := forced.beginLocked(ctx, call.document); err != nil {
			forced.endLocked()
			return nil, nil, err
		}
	}
	return nil, nil, setStates(ctx, forced.session, described.Node.BackendNodeID, states)
}

func setStates(ctx context.Context, session *devtools.Session, node proto.DOMBackendNodeID, states []string) error {
	var pushed proto.DOMPushNodesByBackendIDsToFrontendResult
	err := session.Call(ctx, proto.DOMPushNodesByBackendIDsToFrontend{BackendNodeIDs: []proto.DOMBackendNodeID{node}}, &pushed)
	if err != nil || len(pushed.NodeIDs) == 0 {
		return err
	}
	return session.Call(ctx, proto.CSSForcePseudoState{NodeID: pushed.NodeIDs[0], ForcedPseudoClasses: states}, nil)
}

func (f *forcedStates) beginLocked(ctx context.Context, d *Document) error {
	var target proto.TargetGetTargetInfoResult
	if err := d.session.Call(ctx, proto.TargetGetTargetInfo{}, &target); err != nil {
		return err
	}
	session, err := d.tab.context.chromium.attachExtra(ctx, target.TargetInfo.TargetID)
	if err != nil {
		return err
	}
	forget := context.AfterFunc(d.ctx, session.Close)
	f.session, f.release = session, func() {
		forget()
		session.Close()
	}
	f.session.Send(proto.DOMGetDocument{Depth: new(0)})
	return f.session.Call(ctx, proto.CSSEnable{}, nil)
}

func (f *forcedStates) endLocked() {
	if f.release != nil {
		f.release()
	}
	f.session, f.release = nil, nil
}
