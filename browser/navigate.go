package browser

import (
	"context"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

// scriptTimeout limits the wait for our script in a document that cannot run it, such as a PDF.
const scriptTimeout = 2 * time.Second

// LoadError is a page that the browser could not load.
type LoadError struct {
	Reason string // such as "net::ERR_CONNECTION_REFUSED"
}

func (e *LoadError) Error() string { return e.Reason }

// Aborted reports whether the tab stayed on its previous page instead of showing the browser's error page.
func (e *LoadError) Aborted() bool { return e.Reason == "net::ERR_ABORTED" }

// Navigate returns once the page is parsed and our script is ready in it. If ctx ends first, the page continues to
// load. If the load fails, Navigate returns a [LoadError] and the tab keeps retrying.
func (t *Tab) Navigate(ctx context.Context, url string) error {
	before, done := t.beginNavigation(ctx)
	defer done()
	var result proto.PageNavigateResult
	switch err := t.session.Call(ctx, proto.PageNavigate{URL: url}, &result); {
	case err != nil:
		return err
	case result.ErrorText != "":
		return &LoadError{result.ErrorText}
	case result.LoaderID == "": // Only the fragment changed.
		return t.await(ctx, func(s loadState) bool { return s.url != before.url || s.url == url })
	}
	err := t.awaitDocument(ctx, before)
	if !isWeb(before.url) && before.commits <= 1 {
		t.session.Send(proto.PageResetNavigationHistory{}) // Back must not lead to the empty page that the window opened with.
	}
	return err
}

// AwaitParsed waits until [Tab.Documents] is greater than documents and the latest document is parsed, or the tab has crashed.
func (t *Tab) AwaitParsed(ctx context.Context, documents int) error {
	return t.await(ctx, func(s loadState) bool {
		return s.commits > documents && (!s.pending && s.parsed || s.failed) || s.crashed
	})
}

func (t *Tab) awaitDocument(ctx context.Context, before loadState) error {
	// A page that opens an alert while loading is blocked until the reviewer answers it.
	err := t.await(ctx, func(s loadState) bool { return s.commits > before.commits && (s.parsed || s.failed || s.dialog) })
	if err != nil {
		return err
	}
	bounded, cancel := context.WithTimeout(ctx, scriptTimeout)
	defer cancel()
	_ = t.await(bounded, func(s loadState) bool { return s.ready || s.failed || s.dialog }) // The page has loaded even if this times out.
	return nil
}
