//go:build !nobrowser

package browser

import (
	"bufio"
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
	process, err := startProcess(options)
	if err != nil {
		t.Fatal(err)
	}
	defer process.awaitExit(0)
	cancelKill := context.AfterFunc(ctx, process.kill) // ends the read below if the browser never responds
	sendCommand := func() {
		t.Helper()
		if _, err := process.to.WriteString(`{"id":1,"method":"Browser.getVersion"}` + "\x00"); err != nil {
			t.Fatal(err)
		}
	}
	sendCommand()
	if _, err := bufio.NewReader(process.from).ReadString(0); err != nil {
		t.Fatalf("the browser did not respond: %v", err)
	}
	cancelKill()

	// The supervisor's death closes our ends of the command and response pipes, and the watchdog's stdin, in any order.
	if err := process.from.Close(); err != nil {
		t.Fatal(err)
	}
	sendCommand() // The browser would exit if it failed to write this response.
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
