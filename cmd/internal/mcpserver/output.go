package mcpserver

import (
	"bytes"
	"context"
	"io"
	"sync"

	"gloss/supervisor/client"
)

// output is the stream to the client. It confirms a verdict's delivery once the response that carries it has been
// written, which the SDK does after the tool has returned.
type output struct {
	to io.Writer

	mu          sync.Mutex
	unconfirmed map[*client.Delivery]context.Context // each with the context of its tool call
}

func newOutput(to io.Writer) *output {
	return &output{to: to, unconfirmed: map[*client.Delivery]context.Context{}}
}

// confirmOnceWritten takes ownership of a delivery. The SDK cancels call after writing the response, or when the client
// cancels or disconnects. A delivery that is still unconfirmed then is released for the next wait.
func (o *output) confirmOnceWritten(call context.Context, delivery *client.Delivery) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.unconfirmed[delivery] = call
	context.AfterFunc(call, func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		delete(o.unconfirmed, delivery)
		delivery.Release()
	})
}

// Write writes one whole message, and confirms each delivery whose review id is in it. Ids are random, so only the
// response to a wait contains the id of an ended review.
func (o *output) Write(message []byte) (int, error) {
	written, err := o.to.Write(message)
	if err != nil {
		return written, err
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	for delivery, call := range o.unconfirmed {
		if call.Err() == nil && bytes.Contains(message, []byte(delivery.Verdict.ReviewID)) {
			_ = delivery.Confirm() // At worst the next wait repeats the verdict.
			delete(o.unconfirmed, delivery)
		}
	}
	return written, nil
}

// Close leaves the stream open, because the caller owns it.
func (*output) Close() error { return nil }
