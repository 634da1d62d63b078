package window

// Navigating the window when the agent asks.

import (
	"context"
	"errors"

	"gloss/browser"
)

// ErrBusy means that another open, navigation or reload did not finish in time.
var ErrBusy = errors.New("the window is still busy with another open: try again")

// LockNavigation takes the lock that is needed to open, navigate or reload the window.
func (w *Window) LockNavigation(ctx context.Context) (unlock func(), err error) {
	select {
	case w.navigation <- struct{}{}:
		return func() { <-w.navigation }, nil
	case <-ctx.Done():
		return nil, ErrBusy
	}
}

// Visit navigates the tab. The window counts as being at address from the start, in case the page is slow.
// The caller holds [Window.LockNavigation].
func (t *Tab) Visit(ctx context.Context, address string) error {
	w := t.window
	w.do(func() {
		w.page, t.visiting = address, true
		w.config.Changed()
	})
	defer w.do(func() { t.visiting = false })
	err := t.Navigate(ctx, address)
	if failed, ok := errors.AsType[*browser.LoadError](err); ok && failed.Aborted() {
		w.do(t.instance.trackPage) // A download or an empty response has left the tab on its old page.
	}
	return err
}
