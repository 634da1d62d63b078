package browser

import (
	"context"
	"slices"

	"github.com/go-rod/rod/lib/proto"
)

const textNode = 3

// fieldText finds the internal text nodes that display an input's or a textarea's value, or its placeholder if it has no value. The
// script edits these nodes to preview a different text without changing the field's value or attributes.
func fieldText(ctx context.Context, call serviceCall) (any, []proto.RuntimeRemoteObjectID, error) {
	var described proto.DOMDescribeNodeResult
	if err := call.document.session.Call(ctx, proto.DOMDescribeNode{ObjectID: call.node, Depth: new(-1), Pierce: true}, &described); err != nil {
		return nil, nil, err
	}
	var value, placeholder []proto.DOMBackendNodeID
	var collect func(nodes []*proto.DOMNode, into *[]proto.DOMBackendNodeID)
	collect = func(nodes []*proto.DOMNode, into *[]proto.DOMBackendNodeID) {
		for _, node := range nodes {
			switch {
			case node.NodeType == textNode:
				*into = append(*into, node.BackendNodeID)
			case slices.Contains(node.Attributes, "placeholder"):
				collect(node.Children, &placeholder)
			default:
				collect(node.Children, into)
			}
		}
	}
	if collect(described.Node.ShadowRoots, &value); len(value) == 0 {
		value = placeholder
	}
	var nodes []proto.RuntimeRemoteObjectID
	for _, id := range value {
		object, err := call.document.resolve(ctx, id, call.group)
		if err != nil {
			return nil, nil, err
		}
		nodes = append(nodes, object)
	}
	return nil, nodes, nil
}
