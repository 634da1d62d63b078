package inspect

import (
	"context"
	"encoding/json"

	"github.com/go-rod/rod/lib/proto"
)

const maxSheets = 20_000

// A cascade is what Chromium knows of an element's style.
type cascade struct {
	// matches are in the order of the cascade: the last wins.
	matches []*proto.CSSRuleMatch
	inline  *proto.CSSCSSStyle
	sheets  map[proto.CSSStyleSheetID]*proto.CSSCSSStyleSheetHeader
}

// readCascade enables the DOM and CSS domains while it reads the element's rules. If CSS is already enabled, it stays
// enabled, and the result has no style sheet headers.
func readCascade(ctx context.Context, r Request) (cascade, error) {
	s := r.Session
	release, err := s.LockDomain(ctx, "DOM")
	if err != nil {
		return cascade{}, err
	}
	defer release()

	// DevTools cannot report whether a domain is enabled, but each has a harmless command that fails if it is not.
	if s.Call(ctx, proto.DOMGetTopLayerElements{}, nil) != nil {
		if err := ctx.Err(); err != nil {
			return cascade{}, err
		}
		s.Send(proto.DOMEnable{})
		defer s.Send(proto.DOMDisable{})
	}
	node, err := nodeOf(ctx, r)
	if err != nil {
		return cascade{}, err
	}
	c := cascade{sheets: map[proto.CSSStyleSheetID]*proto.CSSCSSStyleSheetHeader{}}
	if c.match(ctx, r, node) == nil || ctx.Err() != nil {
		return c, ctx.Err()
	}

	defer s.Send(proto.CSSDisable{})
	events, err := enableAndCollect(ctx, s, proto.CSSEnable{}, "CSS.styleSheetAdded", maxSheets)
	if err != nil {
		return cascade{}, err
	}
	for _, event := range events {
		var added proto.CSSStyleSheetAdded
		if json.Unmarshal(event, &added) == nil {
			c.sheets[added.Header.StyleSheetID] = added.Header
		}
	}
	err = c.match(ctx, r, node)
	return c, err
}

// nodeOf returns the element's node id. It requests the document only if necessary, because that invalidates all node ids.
func nodeOf(ctx context.Context, r Request) (proto.DOMNodeID, error) {
	var found proto.DOMRequestNodeResult
	if r.Session.Call(ctx, proto.DOMRequestNode{ObjectID: r.Object}, &found) == nil && found.NodeID != 0 {
		return found.NodeID, nil
	}
	r.Session.Send(proto.DOMGetDocument{Depth: new(0)})
	err := r.Session.Call(ctx, proto.DOMRequestNode{ObjectID: r.Object}, &found)
	return found.NodeID, err
}

func (c *cascade) match(ctx context.Context, r Request, node proto.DOMNodeID) error {
	var matched struct {
		MatchedCSSRules []*proto.CSSRuleMatch
		InlineStyle     *proto.CSSCSSStyle
	}
	err := r.Session.Call(ctx, proto.CSSGetMatchedStylesForNode{NodeID: node}, &matched)
	c.matches, c.inline = matched.MatchedCSSRules, matched.InlineStyle
	return err
}
