package browser

// Hooks let another package add a feature to a context's tabs.

import (
	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

// Hooks run on the DevTools dispatcher, so they must not block or wait for the browser. Either may be nil.
type Hooks struct {
	// Prepare sets up a DevTools target that is paused before its first script.
	Prepare func(DevToolsTarget)
	// Message receives the body of a message of the kind "hook" from our world in a tab's top frame.
	Message func(tab *Tab, body []byte)
}

// DevToolsTarget is a tab, an out-of-process frame, or a worker. Its Network domain is enabled. Service workers and
// shared workers are included only in a [Options.Windowless] browser, and have that domain disabled.
type DevToolsTarget struct {
	// Tab is nil for a shared worker.
	Tab     *Tab
	ID      proto.TargetTargetID
	Type    proto.TargetTargetInfoType
	Session *devtools.Session
}

// IsTab reports whether the target is a tab itself.
func (t DevToolsTarget) IsTab() bool { return t.Type == proto.TargetTargetInfoTypePage }

// IsWorker reports whether the target has no documents.
func (t DevToolsTarget) IsWorker() bool { return !t.IsTab() && t.Type != iframeTarget }

const iframeTarget proto.TargetTargetInfoType = "iframe"

// IsolatedScript is the request that runs a script in our world of each of a target's documents, before the page's scripts.
func IsolatedScript(source string) proto.PageAddScriptToEvaluateOnNewDocument {
	return proto.PageAddScriptToEvaluateOnNewDocument{Source: source, WorldName: worldName, RunImmediately: true}
}

// DevTools is the session of the browser itself.
func (c *Chromium) DevTools() *devtools.Session { return c.root }

// start runs the hooks that set up a paused target, and then resumes the target.
func (c *Context) start(tab *Tab, session *devtools.Session, info *proto.TargetTargetInfo) {
	if c.hooks.Prepare != nil {
		c.hooks.Prepare(DevToolsTarget{Tab: tab, ID: info.TargetID, Type: info.Type, Session: session})
	}
	session.Send(proto.RuntimeRunIfWaitingForDebugger{})
}
