package browser

// Reloads a tab, unless that would submit a form again. DevTools' own reload resubmits without asking.

import (
	"context"
	"errors"
	"net/http"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

// ErrNotRepeatable says that a tab was left as it was, because reloading it would repeat a request that was not a GET.
var ErrNotRepeatable = errors.New("it shows the result of submitting a form, and a reload would submit the form again")

// requestMethod is how the document that a tab shows was requested.
type requestMethod int

const (
	methodUnknown requestMethod = iota
	methodGet
	methodPost
)

// Reload loads the tab's page again, and waits as [Tab.Navigate] does. A failure to load is not an error. It returns
// [ErrNotRepeatable] in the same cases as [Tab.CheckReload].
func (t *Tab) Reload(ctx context.Context) error {
	stillStale, err := t.reload(ctx)
	if state := t.state(); err == nil && stillStale && !state.failed {
		_, err = t.reload(ctx) // The old page could not delete the cached code, but the new page can.
	}
	return err
}

func (t *Tab) reload(ctx context.Context) (stillStale bool, err error) {
	if err := t.CheckReload(ctx); err != nil {
		return false, err
	}
	restoreWorkers, stillStale, err := t.context.workers.reinstallOnLoad(ctx, t, t.URL())
	if err != nil {
		return false, err
	}
	defer restoreWorkers()
	before, done := t.beginNavigation(ctx)
	defer done()
	if err := t.CheckReload(ctx); err != nil { // The reviewer may have sent a form meanwhile.
		return false, err
	}
	if err := t.session.Call(ctx, t.state().reloadRequest(), nil); err != nil {
		return false, err
	}
	return stillStale, t.awaitDocument(ctx, before)
}

// reloadRequest returns the request that reloads the tab. A broken page that may be the response to a form is loaded
// with a plain GET.
func (s loadState) reloadRequest() devtools.Request {
	switch {
	case !s.mayHavePosted:
		return proto.PageReload{}
	case s.crashed || s.failed:
		return proto.PageNavigate{URL: s.url}
	default:
		return proto.PageReload{LoaderID: s.loader} // Fails if another document has loaded since the check.
	}
}

// CheckReload returns [ErrNotRepeatable] if the tab shows the response to a POST, or is sending a POST. It asks the
// browser only if the tab may have posted a form, and only once for each page.
func (t *Tab) CheckReload(ctx context.Context) error {
	for {
		switch state := t.state(); {
		case !state.mayHavePosted || state.crashed || state.failed:
			return nil
		case state.posting || state.method == methodPost:
			return ErrNotRepeatable
		case state.method == methodGet:
			return nil
		}
		before, done := t.beginNavigation(ctx)
		if before.crashed {
			done()
			return nil
		}
		method, err := t.probeMethod(ctx)
		done()
		if err != nil {
			return err
		}
		t.update(func(s *loadState) {
			if s.commits == before.commits && s.url == before.url {
				s.method = method
			}
		})
	}
}

// probeMethod finds the HTTP method that loaded the page, which DevTools reports only in the events for each request.
// It starts a reload, pauses the request before it is sent, reads its method, and cancels it.
func (t *Tab) probeMethod(ctx context.Context) (requestMethod, error) {
	probe, err := t.context.chromium.attachExtra(ctx, t.targetID)
	if err != nil {
		return methodUnknown, err
	}
	defer probe.Close()

	methods := make(chan string, 1)
	probe.Listen(func(event devtools.Event) {
		var paused proto.FetchRequestPaused
		switch {
		case !event.Decode(&paused):
		case paused.FrameID != t.topFrame():
			probe.Send(proto.FetchContinueRequest{RequestID: paused.RequestID})
		default:
			probe.Send(proto.FetchFailRequest{RequestID: paused.RequestID, ErrorReason: proto.NetworkErrorReasonAborted})
			select {
			case methods <- paused.Request.Method:
			default:
			}
		}
	})
	for _, request := range []devtools.Request{
		proto.NetworkEnable{},
		proto.NetworkSetBypassServiceWorker{Bypass: true}, // A request that a service worker handles cannot be paused.
		proto.FetchEnable{Patterns: []*proto.FetchRequestPattern{{ResourceType: proto.NetworkResourceTypeDocument}}},
	} {
		if err := probe.Call(ctx, request, nil); err != nil {
			return methodUnknown, err
		}
	}
	probe.Send(proto.PageReload{})
	select {
	case method := <-methods:
		if method == http.MethodGet {
			return methodGet, nil
		}
		return methodPost, nil
	case <-probe.Context().Done():
		return methodUnknown, devtools.ErrGone
	case <-ctx.Done():
		probe.Send(proto.PageStopLoading{}) // Otherwise the request would be sent when the probe detaches.
		return methodUnknown, ctx.Err()
	}
}
