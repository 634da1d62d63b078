package browser

// Forces :hover and :focus on elements, so that a menu made in CSS stays open when the pointer and the focus go to the comment box.

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

// forcedStates holds a document's forced pseudo-classes. It has its own DevTools session, because a forced state lasts
// only as long as its node id, and other users of the document's session reset the node ids.
type forcedStates struct {
	mu      sync.Mutex
	session *devtools.Session // nil while nothing is forced
	release func()
}

// forceStates forces pseudo-classes, such as "hover", on each node of an array. Without an array, it clears all forced states.
func forceStates(ctx context.Context, call serviceCall) (any, []proto.RuntimeRemoteObjectID, error) {
	forced := &call.document.forced
	forced.mu.Lock()
	defer forced.mu.Unlock()
	if call.node == "" {
		defer forced.endLocked()
		if forced.session == nil {
			return nil, nil, nil
		}
		// Detaching clears the states too, but too late: the script checks what is hovered as soon as this returns.
		return nil, nil, forced.session.Call(ctx, proto.CSSDisable{}, nil)
	}

	var states [][]string
	if err := json.Unmarshal(call.params, &states); err != nil {
		return nil, nil, err
	}
	nodes, err := backendNodes(ctx, call.document.session, call.node)
	if err != nil {
		return nil, nil, err
	}
	if forced.session == nil {
		if err := forced.beginLocked(ctx, call.document); err != nil {
			forced.endLocked()
			return nil, nil, err
		}
	}
	return nil, nil, setStates(ctx, forced.session, nodes, states)
}

// backendNodes returns the backend ids of the nodes in an array. These ids are valid in every DevTools session.
func backendNodes(ctx context.Context, session *devtools.Session, array proto.RuntimeRemoteObjectID) (nodes []proto.DOMBackendNodeID, err error) {
	var items proto.RuntimeGetPropertiesResult
	if err := session.Call(ctx, proto.RuntimeGetProperties{ObjectID: array, OwnProperties: true}, &items); err != nil {
		return nil, err
	}
	for _, item := range items.Result {
		if !item.Enumerable { // Skip the array's length property.
			continue
		}
		var described proto.DOMDescribeNodeResult
		if err := session.Call(ctx, proto.DOMDescribeNode{ObjectID: item.Value.ObjectID}, &described); err != nil {
			return nil, err
		}
		nodes = append(nodes, described.Node.BackendNodeID)
	}
	return nodes, nil
}

// setStates sends all its requests without waiting between them, because Chromium restyles the whole page in every
// animation frame in which a state was set.
func setStates(ctx context.Context, session *devtools.Session, nodes []proto.DOMBackendNodeID, states [][]string) error {
	var pushed proto.DOMPushNodesByBackendIDsToFrontendResult
	if err := session.Call(ctx, proto.DOMPushNodesByBackendIDsToFrontend{BackendNodeIDs: nodes}, &pushed); err != nil {
		return err
	}
	for i := range min(len(pushed.NodeIDs), len(states)) {
		session.Send(proto.CSSForcePseudoState{NodeID: pushed.NodeIDs[i], ForcedPseudoClasses: states[i]}) // Fails if the node was removed.
	}
	return session.Call(ctx, proto.RuntimeGetIsolateID{}, nil) // Waits until those requests are handled.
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
