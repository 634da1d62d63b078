package browser

// Services that our script can call for information that no web API provides.

import (
	"context"
	"encoding/json"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/inspect"
)

// serviceCall is one call of the script's Driver.ask.
type serviceCall struct {
	document *Document
	params   json.RawMessage
	node     proto.RuntimeRemoteObjectID // or an array of nodes; "" if none was passed
	group    string                      // objects resolved into it are released after the answer
}

type service func(context.Context, serviceCall) (value any, nodes []proto.RuntimeRemoteObjectID, err error)

var services = map[string]service{
	"closedRoot":  closedRoot,
	"component":   component,
	"fieldText":   fieldText,
	"forceStates": forceStates,
	"sheetText":   sheetText,
	"topLayer":    topLayer,
	"windowScale": windowScale,
}

// closedRoot finds a host's closed shadow root.
func closedRoot(ctx context.Context, call serviceCall) (any, []proto.RuntimeRemoteObjectID, error) {
	var described proto.DOMDescribeNodeResult
	if err := call.document.session.Call(ctx, proto.DOMDescribeNode{ObjectID: call.node, Depth: new(0)}, &described); err != nil {
		return nil, nil, err
	}
	for _, root := range described.Node.ShadowRoots {
		if root.ShadowRootType == proto.DOMShadowRootTypeClosed {
			object, err := call.document.resolve(ctx, root.BackendNodeID, call.group)
			return nil, []proto.RuntimeRemoteObjectID{object}, err
		}
	}
	return nil, nil, nil
}

// component returns the name of the framework component around an element. Only the page's main world can see it.
func component(ctx context.Context, call serviceCall) (any, []proto.RuntimeRemoteObjectID, error) {
	return inspect.Component(ctx, inspect.Request{Session: call.document.session, Object: call.node}), nil, nil
}

// topLayer lists the open modals, popovers and fullscreen elements, bottom first.
func topLayer(ctx context.Context, call serviceCall) (any, []proto.RuntimeRemoteObjectID, error) {
	d := call.document
	// Lock the DOM domain, because any DOM.getDocument invalidates node ids. Disable it afterwards, because it reports
	// every change to a known node.
	release, err := d.session.LockDomain(ctx, "DOM")
	if err != nil {
		return nil, nil, err
	}
	defer release()
	d.session.Send(proto.DOMGetDocument{Depth: new(0)})
	defer d.session.Send(proto.DOMDisable{})
	var layer proto.DOMGetTopLayerElementsResult
	if err := d.session.Call(ctx, proto.DOMGetTopLayerElements{}, &layer); err != nil {
		return nil, nil, err
	}
	var nodes []proto.RuntimeRemoteObjectID
	for _, id := range layer.NodeIDs {
		var resolved proto.DOMResolveNodeResult
		err := d.session.Call(ctx, proto.DOMResolveNode{NodeID: id, ExecutionContextID: d.id, ObjectGroup: call.group}, &resolved)
		// Each ::backdrop is listed too, and an element may have gone meanwhile.
		if err == nil && resolved.Object.Subtype == proto.RuntimeRemoteObjectSubtypeNode && resolved.Object.Description != "::backdrop" {
			nodes = append(nodes, resolved.Object.ObjectID)
		}
	}
	return nil, nodes, nil
}
