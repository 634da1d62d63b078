package inspect

import (
	"context"
	"encoding/json"
	"sync"

	"gloss/browser/devtools"
)

// enableAndCollect enables a domain, and returns up to limit events of the given method that arrive before the
// response. The caller decodes them, so that the dispatcher is not delayed.
func enableAndCollect(ctx context.Context, s *devtools.Session, enable devtools.Request, method string, limit int) ([]json.RawMessage, error) {
	var mu sync.Mutex
	var events []json.RawMessage
	defer s.Listen(func(event devtools.Event) {
		mu.Lock()
		defer mu.Unlock()
		if event.Method == method && len(events) < limit {
			events = append(events, event.Params)
		}
	})()
	err := s.Call(ctx, enable, nil)
	mu.Lock()
	defer mu.Unlock()
	return events, err
}
