//go:build !nobrowser

package browser

import (
	"context"
	"testing"
	"time"

	"gloss/browser/browsertest"
)

func TestAWindowlessBrowserNeverSeesItsPipeClose(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), browsertest.Patience)
	defer cancel()
	options := chromium.options
	options.Windowless = &Persona{UserAgent: "Reviewer/1", PixelRatio: 1}
	windowless, err := Launch(ctx, options)
	if err != nil {
		t.Fatal(err)
	}
	defer windowless.Close()
	process := windowless.process

	// The supervisor's death closes the DevTools pipe and the watchdog's input, in either order.
	if err := process.to.Close(); err != nil {
		t.Fatal(err)
	}
	select {
	case <-process.exited:
		t.Fatal("the browser saw its pipe close, and exited")
	case <-time.After(time.Second):
	}
	if err := process.watchdog.Close(); err != nil {
		t.Fatal(err)
	}
	select {
	case <-process.exited:
	case <-ctx.Done():
		t.Fatal("the browser is still running")
	}
	if !process.signalled {
		t.Error("the browser exited by itself, but should have been killed")
	}
}
