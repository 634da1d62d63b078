package browser

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/inspect"
	"gloss/browser/queue"
)

// Document is our isolated world in one frame, for as long as the frame shows that document.
type Document struct {
	tab       *Tab
	session   *devtools.Session
	frame     proto.PageFrameID
	id        proto.RuntimeExecutionContextID
	uniqueID  string
	ctx       context.Context // cancelled when the document is unloaded
	cancel    context.CancelFunc
	connected atomic.Bool
	forced    forcedStates
	flood     *floodGuard

	toParent          queue.Queue                 // sends its messages to the parent frame in order
	frameElement      proto.RuntimeRemoteObjectID // its iframe element, in the parent's world; used only by toParent's jobs
	frameElementEpoch int                         // see floodGuard.objectEpoch
}

func newDocument(host *frameHost, world *proto.RuntimeExecutionContextDescription) *Document {
	d := &Document{
		tab: host.tab, session: host.session, frame: proto.PageFrameID(world.AuxData["frameId"].Str()),
		id: world.ID, uniqueID: world.UniqueID, flood: host.flood,
	}
	d.ctx, d.cancel = context.WithCancel(host.session.Context())
	return d
}

// Tab is the tab that the document is in.
func (d *Document) Tab() *Tab { return d.tab }

// Send queues a message for the script, and does not wait. Messages keep their order.
func (d *Document) Send(body any) { d.session.Send(d.delivery(envelope{Kind: "app", Body: body})) }

// SendReady is [Document.Send] for the message that makes the script ready for use. It waits until the script has
// handled the message, and then lets [Tab.Navigate] and [Tab.Reload] return.
func (d *Document) SendReady(ctx context.Context, body any) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(d.ctx, cancel)()
	if err := d.session.Call(ctx, d.delivery(envelope{Kind: "app", Body: body}), nil); err != nil {
		return err
	}
	d.tab.update(func(s *loadState) { s.ready = s.ready || d.ctx.Err() == nil })
	return nil
}

// Inspect describes the element that a frame's script holds under key, with as much detail as it can collect before
// ctx's deadline. See [inspect.Request] for progress.
func (t *Tab) Inspect(ctx context.Context, frameID, key string, progress func(inspect.Details)) (inspect.Details, error) {
	frame := t.frame(proto.PageFrameID(frameID))
	d := frame.document
	if d == nil {
		return inspect.Details{}, devtools.ErrGone
	}
	group := "inspect-" + key
	defer d.session.Send(proto.RuntimeReleaseObjectGroup{ObjectGroup: group})
	element, err := d.held(ctx, key, group)
	if err != nil {
		return inspect.Details{}, err
	}
	request := inspect.Request{
		Session: d.session, Object: element, FrameID: d.frame, FrameURL: frame.url,
		Dir: t.context.project.Dir(), Dial: t.context.project.Dial, Search: t.context.project.Search, Progress: progress,
	}
	if !isWeb(request.FrameURL) { // A blank or srcdoc frame has its parent's origin.
		request.FrameURL = t.URL()
	}
	return inspect.Element(ctx, request), nil
}

// held finds a node that the script holds under a key.
func (d *Document) held(ctx context.Context, key, group string) (proto.RuntimeRemoteObjectID, error) {
	call := d.call("function(key){return gloss.held(key)}", argument{Value: key})
	call.Params["objectGroup"] = group
	var answer proto.RuntimeCallFunctionOnResult
	if err := d.session.Call(ctx, call, &answer); err != nil {
		return "", err
	}
	if answer.ExceptionDetails != nil || answer.Result.ObjectID == "" {
		return "", errors.New("the script holds no such node")
	}
	return answer.Result.ObjectID, nil
}

// resolve returns a handle to a node in our isolated world.
func (d *Document) resolve(ctx context.Context, node proto.DOMBackendNodeID, group string) (proto.RuntimeRemoteObjectID, error) {
	var resolved proto.DOMResolveNodeResult
	err := d.session.Call(ctx, proto.DOMResolveNode{BackendNodeID: node, ExecutionContextID: d.id, ObjectGroup: group}, &resolved)
	if err != nil {
		return "", err
	}
	return resolved.Object.ObjectID, nil
}

// argument is a value or a node to pass to a function in our isolated world.
type argument struct {
	Value  any                         `json:"value,omitempty"`
	Object proto.RuntimeRemoteObjectID `json:"objectId,omitempty"`
}

func (d *Document) call(function string, arguments ...argument) devtools.Raw {
	return devtools.Raw{Method: "Runtime.callFunctionOn", Params: map[string]any{
		"functionDeclaration": function, "arguments": arguments, "uniqueContextId": d.uniqueID, "silent": true,
	}}
}
