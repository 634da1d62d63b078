package mcpserver

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"testing"

	"gloss/sessions"
	"gloss/sessions/home"
)

// stream is a client's end of the server's output. It reports when the verdict is written, and may refuse it.
type stream struct {
	refusal error
	written chan struct{}
}

func (s stream) Write(message []byte) (int, error) {
	if !bytes.Contains(message, []byte("too pale")) {
		return len(message), nil
	}
	close(s.written)
	return len(message), s.refusal
}

func TestAPendingVerdictIsRemovedOnlyAfterItIsWritten(t *testing.T) {
	h := home.Home(t.TempDir())
	t.Setenv("GLOSS_HOME", string(h))
	who, err := home.Identify("", "")
	folder, review := h.NextReview(who.ID()), sessions.New(home.NewName(), 0)
	if err := errors.Join(err, review.Add(sessions.Comment{Body: "too pale"}), review.Submit("http://localhost/", nil, 0),
		folder.Save(review), h.SavePendingVerdict(who.ID(), review.Verdict(string(folder)))); err != nil {
		t.Fatal(err)
	}

	for _, refusal := range []error{io.ErrClosedPipe, nil} {
		in, requests := io.Pipe()
		out := stream{refusal, make(chan struct{})}
		go func() {
			defer requests.Close()
			fmt.Fprintln(requests, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}`)
			fmt.Fprintln(requests, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
			fmt.Fprintln(requests, `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"wait","arguments":{}}}`)
			<-out.written
		}()
		_ = Serve(t.Context(), in, out) // The broken stream may be reported.
		if pending := h.HasPendingVerdict(who.ID()); pending != (refusal != nil) {
			t.Fatalf("after a write that gave %v, the verdict is pending: %v", refusal, pending)
		}
	}
}
