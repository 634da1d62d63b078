package browsertest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

// Tab is one test's DevTools session with a tab. Methods that return no error fail the test instead.
type Tab struct {
	Session *devtools.Session
	ID      string
	Browser *Browser
	t       T
}

// With returns the same tab, bound to another test such as a subtest.
func (tab *Tab) With(t T) *Tab {
	other := *tab
	other.t = t
	return &other
}

// Call sends a command by name, and decodes its answer into result, which may be nil.
func (tab *Tab) Call(method string, params Params, result any) error {
	return call(tab.Session, devtools.Raw{Method: method, Params: params}, result)
}

// Do sends a command that must succeed.
func (tab *Tab) Do(method string, params Params) {
	tab.t.Helper()
	tab.must(tab.Call(method, params, nil))
}

func (tab *Tab) must(err error) {
	tab.t.Helper()
	if err != nil {
		tab.t.Fatalf("%v", err)
	}
}

// TryEval runs a script in the page's own world, awaits its value, and decodes that into result, which may be nil.
func (tab *Tab) TryEval(script string, result any) error {
	return tab.evaluate(proto.RuntimeEvaluate{Expression: script}, result)
}

func (tab *Tab) evaluate(request proto.RuntimeEvaluate, result any) error {
	request.AwaitPromise, request.ReturnByValue = true, result != nil
	var answer struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails *proto.RuntimeExceptionDetails
	}
	if err := call(tab.Session, request, &answer); err != nil {
		return fmt.Errorf("evaluating %.200s: %w", request.Expression, err)
	}
	if thrown := answer.ExceptionDetails; thrown != nil {
		if thrown.Exception != nil {
			thrown.Text += " " + thrown.Exception.Description
		}
		return fmt.Errorf("evaluating %.200s: %s", request.Expression, thrown.Text)
	}
	if result == nil || answer.Result.Value == nil {
		return nil
	}
	return json.Unmarshal(answer.Result.Value, result)
}

// Eval returns a script's value as encoding/json would: a number is a float64, and undefined is nil.
func (tab *Tab) Eval(script string) any {
	tab.t.Helper()
	var value any
	tab.EvalInto(script, &value)
	return value
}

// EvalInto decodes a script's value into result.
func (tab *Tab) EvalInto(script string, result any) {
	tab.t.Helper()
	tab.must(tab.TryEval(script, result))
}

// Run runs a script for its effect, as if after a click, so that it may open a window or go full screen.
func (tab *Tab) Run(script string) {
	tab.t.Helper()
	tab.must(tab.evaluate(proto.RuntimeEvaluate{Expression: script, UserGesture: true}, nil))
}

// WaitFor waits until an expression is truthy, retrying after exceptions and navigations.
func (tab *Tab) WaitFor(expression string) {
	tab.t.Helper()
	Eventually(tab.t, expression, func() error {
		var holds bool
		if err := tab.TryEval("!!("+expression+")", &holds); err != nil || holds {
			return err
		}
		return errFalse
	})
}

// Frames waits until the page has drawn twice, and so has handled all earlier input.
func (tab *Tab) Frames() {
	tab.t.Helper()
	tab.Eval("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
}

// Navigate goes to a URL and waits for its load event.
func (tab *Tab) Navigate(url string) {
	tab.t.Helper()
	var result proto.PageNavigateResult
	tab.must(call(tab.Session, proto.PageNavigate{URL: url}, &result))
	if result.ErrorText != "" {
		tab.t.Fatalf("going to %s: %s", url, result.ErrorText)
	}
	tab.WaitFor("document.readyState === 'complete'")
}

// Reload reloads the page and waits for the new document's load event.
func (tab *Tab) Reload() {
	tab.t.Helper()
	before := tab.Eval("performance.timeOrigin")
	tab.Do("Page.reload", nil)
	tab.WaitFor(fmt.Sprintf("performance.timeOrigin !== %v && document.readyState === 'complete'", before))
}

// Resize sets the viewport's size in CSS pixels, for as long as the test is attached.
func (tab *Tab) Resize(width, height int) {
	tab.t.Helper()
	tab.must(call(tab.Session, proto.EmulationSetDeviceMetricsOverride{Width: width, Height: height, DeviceScaleFactor: 1}, nil))
}

// Screenshot is a picture of the viewport.
func (tab *Tab) Screenshot() image.Image {
	tab.t.Helper()
	var shot proto.PageCaptureScreenshotResult
	tab.must(call(tab.Session, proto.PageCaptureScreenshot{}, &shot))
	picture, err := png.Decode(bytes.NewReader(shot.Data))
	tab.must(err)
	return picture
}

// Close closes the tab as its close button would, and waits until it has gone.
func (tab *Tab) Close() {
	tab.t.Helper()
	if err := tab.Browser.Call("Target.closeTarget", Params{"targetId": tab.ID}, nil); !errors.Is(err, devtools.ErrGone) {
		tab.must(err)
	}
	Eventually(tab.t, "the tab to close", func() error {
		if tab.Session.Context().Err() == nil {
			return errFalse
		}
		return nil
	})
}

// Crash kills the tab's renderer, and waits until the browser has noticed.
func (tab *Tab) Crash() {
	tab.t.Helper()
	crashed, noticed := context.WithTimeout(tab.Session.Context(), Patience)
	defer noticed()
	defer tab.Session.Listen(func(event devtools.Event) {
		if event.Decode(&proto.InspectorTargetCrashed{}) {
			noticed()
		}
	})()
	tab.Session.Send(proto.InspectorEnable{}, proto.PageCrash{})
	if <-crashed.Done(); errors.Is(crashed.Err(), context.DeadlineExceeded) {
		tab.t.Fatalf("the tab did not crash")
	}
}
