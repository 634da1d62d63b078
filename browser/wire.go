package browser

// The Go side of the DevTools binding. The script's side is bar/src/driver/wire.ts.

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/panics"
)

// envelope is a message to the script.
type envelope struct {
	Kind  string            `json:"kind"`
	Frame proto.PageFrameID `json:"frame,omitempty"`
	ID    int               `json:"id,omitempty"`
	Body  any               `json:"body"`
	Error string            `json:"error,omitempty"`
}

// incoming is a message from the script.
type incoming struct {
	Kind    string            `json:"kind"`
	Frame   proto.PageFrameID `json:"frame"`
	ID      int               `json:"id"`
	Service string            `json:"service"`
	Script  string            `json:"script"`
	Node    string            `json:"node"`
	Body    json.RawMessage   `json:"body"`
}

// delivery returns the request that delivers a message to the script. It passes JSON text, because the page parses that
// much faster than DevTools converts a value.
func (d *Document) delivery(message envelope, nodes ...proto.RuntimeRemoteObjectID) devtools.Request {
	text, err := json.Marshal(message)
	if err != nil {
		panic(err) // Only our own types are sent.
	}
	arguments := []argument{{Value: string(text)}}
	for _, node := range nodes {
		arguments = append(arguments, argument{Object: node})
	}
	return d.call("function(text,...nodes){globalThis.gloss?.receive?.(JSON.parse(text),...nodes)}", arguments...)
}

// onMessage runs on the dispatcher.
func (d *Document) onMessage(payload []byte) {
	var message incoming
	if json.Unmarshal(payload, &message) != nil {
		return
	}
	switch message.Kind { // These kinds come from our other scripts, so they do not show that the main script is connected.
	case "input":
		d.tab.update(func(s *loadState) { s.lastInputAt, s.lastInputCommit = time.Now(), s.commits })
		return
	case "hook":
		if hook := d.tab.context.hooks.Message; hook != nil && d.frame == d.tab.topFrame() {
			hook(d.tab, message.Body)
		}
		return
	}
	d.connected.Store(true)
	switch message.Kind {
	case "connect":
		d.session.Send(d.delivery(envelope{Kind: "frame", Frame: d.frame}))
	case "app":
		// Child frames also have the binding, and the browser's own pages also run the script. Ignore both.
		if state := d.tab.state(); d.frame == d.tab.topFrame() && isWeb(state.url) && !state.awaitsReviewer() {
			d.tab.listener.Message(d, message.Body)
		}
	case "load":
		d.session.Send(proto.RuntimeEvaluate{Expression: d.tab.context.chromium.options.LazyScripts[message.Script], UniqueContextID: d.uniqueID})
	case "ask":
		d.tab.context.chromium.spawn(func() { d.answer(message) })
	case "parent":
		d.toParent.Add(func() { d.sendToParent(message.Body) })
	case "child":
		if child := d.tab.frame(message.Frame); child.parent == d.frame && child.document != nil {
			child.document.session.Send(child.document.delivery(envelope{Kind: "parent", Body: message.Body}))
		}
	}
}

// sendToParent drops the message if either frame has gone.
func (d *Document) sendToParent(body json.RawMessage) {
	parent := d.tab.document(d.tab.frame(d.frame).parent)
	if parent == nil {
		return
	}
	if epoch := parent.flood.objectEpoch(); d.frameElement == "" || d.frameElementEpoch != epoch {
		var found proto.DOMGetFrameOwnerResult
		if parent.session.Call(parent.ctx, proto.DOMGetFrameOwner{FrameID: d.frame}, &found) != nil {
			return
		}
		owner, err := parent.resolve(parent.ctx, found.BackendNodeID, "")
		if err != nil {
			return
		}
		d.frameElement, d.frameElementEpoch = owner, epoch
		context.AfterFunc(d.ctx, func() {
			d.toParent.Add(func() { parent.session.Send(proto.RuntimeReleaseObject{ObjectID: owner}) })
		})
	}
	parent.session.Send(parent.delivery(envelope{Kind: "child", Frame: d.frame, Body: body}, d.frameElement))
}

// answer runs a service, and sends the script its result or its error.
func (d *Document) answer(message incoming) {
	call := serviceCall{document: d, params: message.Body, group: "ask-" + d.uniqueID + "-" + strconv.Itoa(message.ID)}
	defer d.session.Send(proto.RuntimeReleaseObjectGroup{ObjectGroup: call.group})
	var (
		value any
		nodes []proto.RuntimeRemoteObjectID
		err   error
	)
	if panicked := panics.Catch(func() { value, nodes, err = call.run(d.ctx, message.Service, message.Node) }); panicked != nil {
		err = panicked
	}
	reply := envelope{Kind: "answer", ID: message.ID, Body: value}
	if err != nil {
		reply.Error, nodes = err.Error(), nil
	}
	d.session.Send(d.delivery(reply, nodes...))
}

func (call serviceCall) run(ctx context.Context, name, nodeKey string) (value any, nodes []proto.RuntimeRemoteObjectID, err error) {
	serve, ok := services[name]
	if !ok {
		return nil, nil, fmt.Errorf("there is no service %q", name)
	}
	if nodeKey != "" {
		if call.node, err = call.document.held(ctx, nodeKey, call.group); err != nil {
			return nil, nil, err
		}
	}
	return serve(ctx, call)
}
