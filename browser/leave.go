package browser

// Navigates a tab away from a page that blocks navigation with an endless script, or with one dialog after another.

import (
	"context"
	"errors"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

// frozenAfter is how long a page may be unresponsive before we terminate its script in order to navigate away.
const frozenAfter = 2 * time.Second

// muteDialogsScript replaces alert, confirm and prompt with functions that show nothing, in every same-origin frame. It
// evaluates to a function that restores them.
const muteDialogsScript = `(() => {
	const saved = []
	const mute = (frame) => {
		try {
			saved.push([frame, {alert: frame.alert, confirm: frame.confirm, prompt: frame.prompt}])
			Object.assign(frame, {alert() {}, confirm: () => false, prompt: () => null})
		} catch {} // It has another origin.
		for (let i = 0; i < frame.length; i++) mute(frame[i])
	}
	const unmute = () => { for (const [frame, dialogs] of saved.splice(0)) Object.assign(frame, dialogs) }
	mute(window)
	addEventListener('pagehide', unmute, {once: true})
	return unmute
})()`

// beginNavigation removes what would block a navigation. It terminates an endless script, and dismisses every dialog
// until done is called.
func (t *Tab) beginNavigation(ctx context.Context) (before loadState, done func()) {
	t.update(func(s *loadState) { s.leaving, s.leavingFrom = s.leaving+1, s.commits })
	state, unmute := t.state(), func() {}
	if state.dialog {
		t.session.Send(proto.PageHandleJavaScriptDialog{})
	}
	t.announceNavigation(true)
	t.flood.Load().enable() // The next document needs our binding from its start.
	if isWeb(state.url) && !state.crashed && !state.failed {
		if t.frozen(ctx) {
			t.stopScript(ctx)
		}
		if now := t.state(); !now.crashed && (state.dialog || now.dialogs > state.dialogs) {
			unmute = t.muteDialogs(ctx)
		}
	}
	return t.state(), func() {
		unmute()
		t.announceNavigation(false)
		t.update(func(s *loadState) { s.leaving-- })
	}
}

func (t *Tab) frozen(ctx context.Context) bool {
	probe, cancel := context.WithTimeout(ctx, frozenAfter)
	defer cancel()
	err := t.session.Call(probe, proto.RuntimeEvaluate{Expression: "0"}, nil)
	return errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil
}

// stopScript terminates the running script. That has no effect on a loop of dialogs. So stopScript watches the page until
// it responds, and crashes its renderer if it opens two more dialogs, or opens one and then stays frozen for a whole probe.
func (t *Tab) stopScript(ctx context.Context) {
	t.session.Send(proto.RuntimeTerminateExecution{})
	before := t.state()
	for hasOpenedOne := false; before.dialogs > 0 && t.frozen(ctx); {
		now := t.state()
		opened := now.dialogs - before.dialogs
		// A page also seems frozen while a navigation is pending, so in that case only a second dialog proves a loop.
		if now.commits != before.commits || now.crashed || now.pending && opened <= 1 {
			return
		}
		if opened > 1 || hasOpenedOne {
			t.session.Send(proto.PageCrash{})
			_ = t.await(ctx, func(s loadState) bool { return s.crashed }) // If ctx ends, the navigation reports it.
			return
		}
		hasOpenedOne = opened == 1
	}
}

// muteDialogs stops the page from opening dialogs. A dialog that opens just before the next page commits blocks the
// navigation, and DevTools cannot close it.
func (t *Tab) muteDialogs(ctx context.Context) (unmute func()) {
	ctx, cancel := context.WithTimeout(ctx, frozenAfter)
	defer cancel()
	var muted proto.RuntimeEvaluateResult
	if t.session.Call(ctx, proto.RuntimeEvaluate{Expression: muteDialogsScript, Silent: true}, &muted) != nil {
		return func() {}
	}
	return func() {
		t.session.Send(proto.RuntimeCallFunctionOn{FunctionDeclaration: "function(){this()}", ObjectID: muted.Result.ObjectID, Silent: true})
	}
}

// announceNavigation tells our script whether messages from Go will be delayed. From the start of a navigation until
// its response, Chromium holds back everything that we send to the old page, although the reviewer can still use that
// page.
func (t *Tab) announceNavigation(underWay bool) {
	if top := t.document(t.topFrame()); top != nil {
		t.session.Send(top.delivery(envelope{Kind: "navigating", Body: underWay}))
	}
}

// frameStartedNavigating is an event that rod's types lack.
type frameStartedNavigating struct {
	FrameID        proto.PageFrameID
	NavigationType string
}

func (frameStartedNavigating) ProtoEvent() string { return "Page.frameStartedNavigating" }

func (e frameStartedNavigating) changesDocument() bool {
	return e.NavigationType != "sameDocument" && e.NavigationType != "historySameDocument"
}
