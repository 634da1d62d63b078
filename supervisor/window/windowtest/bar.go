package windowtest

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	"gloss/bar"
	"gloss/sessions"
)

// Bar is a fake [window.Document]. It plays the part of the bar's script in one document.
type Bar struct {
	// Restored is the draft that the document was given when it loaded.
	Restored sessions.Draft

	tab *Tab

	mu       sync.Mutex
	overview bar.Overview
	answers  []chan bar.Result // by the id of the call
}

// Overview is the state that was pushed last.
func (b *Bar) Overview() bar.Overview {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.overview
}

// Ask sends one of [bar.Requests], by its name on the wire, and waits for the answer.
func (b *Bar) Ask(request string, params any) error {
	_, err := b.call(context.Background(), request, params)
	return err
}

// Send implements [window.Document].
func (b *Bar) Send(body any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch message := body.(type) {
	case bar.Update:
		b.overview = message.Overview
	case bar.Result:
		b.answers[message.ID] <- message
	}
}

// SendReady implements [window.Document].
func (b *Bar) SendReady(_ context.Context, body any) error {
	b.Send(body)
	return nil
}

// hello stops waiting when ctx ends, because a closed window answers no more requests.
func (b *Bar) hello(ctx context.Context) {
	if answer, err := b.call(ctx, "hello", bar.Nothing{}); err == nil {
		b.Restored = answer.(bar.HelloResult).Draft
	}
}

func (b *Bar) call(ctx context.Context, request string, params any) (any, error) {
	answer := make(chan bar.Result, 1)
	b.mu.Lock()
	id := len(b.answers)
	b.answers = append(b.answers, answer)
	b.mu.Unlock()
	message, err := json.Marshal(map[string]any{"id": id, "type": request, "params": params})
	if err != nil {
		return nil, err
	}
	b.tab.listener.Message(b.tab, b, message)
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case result := <-answer:
		if result.Error != "" {
			return nil, errors.New(result.Error)
		}
		return result.Value, nil
	}
}
