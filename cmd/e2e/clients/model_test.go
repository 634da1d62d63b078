//go:build clients && linux

package clients

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"gloss/browser/browsertest"
)

type object = map[string]any

// step is one answer of the model: a call of a tool, a script for Codex's exec tool, or else text that ends the turn.
type step struct {
	tool   string
	input  object
	script string
	text   string
}

// model stands in for Anthropic's and OpenAI's APIs. The test plays it, one request at a time.
type model struct {
	url      string
	t        *testing.T
	requests chan string
	steps    chan step
	count    atomic.Int64
}

// sideRequest matches what clients ask a model apart from the conversation.
var sideRequest = regexp.MustCompile(`\[SUGGESTION MODE|Generate a concise, single-line task title|You are a title generator`)

func newModel(t *testing.T) *model {
	m := &model{t: t, requests: make(chan string), steps: make(chan step)}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

// asked waits for the client's next request, and gives what the conversation has gained since the model last spoke, as JSON.
func (m *model) asked(wants ...string) string {
	m.t.Helper()
	select {
	case news := <-m.requests:
		for _, want := range wants {
			if !strings.Contains(strings.ReplaceAll(news, `\`, ""), want) {
				m.t.Fatalf("the model was not sent %q, but:\n%.3000s", want, news)
			}
		}
		return news
	case <-time.After(browsertest.Patience):
		m.t.Fatalf("the client sent the model nothing; wanted %q", wants)
		return ""
	}
}

// answer answers the request that asked gave.
func (m *model) answer(next step) { m.steps <- next }

// play answers, and waits for the request that has the result.
func (m *model) play(next step, wants ...string) string {
	m.t.Helper()
	m.answer(next)
	return m.asked(wants...)
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var request struct {
		Tools           []any
		Messages, Input []object
	}
	respond := map[string]func(id string, next step) []object{"messages": anthropicEvents, "responses": openAIEvents}[path.Base(r.URL.Path)]
	if respond == nil || json.Unmarshal(body, &request) != nil {
		http.NotFound(w, r)
		return
	}
	next := step{text: "ok"}
	if (len(request.Tools) > 0 || strings.Contains(string(body), `"additional_tools"`)) && !sideRequest.Match(body) {
		select {
		case m.requests <- sinceLastAnswer(append(request.Messages, request.Input...)):
		case <-m.t.Context().Done():
			return
		}
		select {
		case next = <-m.steps:
		case <-m.t.Context().Done():
			return
		}
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range respond(fmt.Sprint(m.count.Add(1)), next) {
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], toJSON(event))
	}
}

func sinceLastAnswer(conversation []object) string {
	start := 0
	for i, item := range conversation {
		if item["role"] == "assistant" || item["type"] == "custom_tool_call" {
			start = i + 1
		}
	}
	return toJSON(conversation[start:])
}

func anthropicEvents(id string, next step) []object {
	block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": next.text}, "end_turn"
	if next.tool != "" {
		block = object{"type": "tool_use", "id": "toolu_" + id, "name": next.tool, "input": object{}}
		delta, stop = object{"type": "input_json_delta", "partial_json": toJSON(next.input)}, "tool_use"
	}
	usage := object{"input_tokens": 10, "output_tokens": 1}
	return []object{
		{"type": "message_start", "message": object{"id": "msg_" + id, "type": "message", "role": "assistant", "model": "scripted", "content": []any{}, "usage": usage}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	}
}

func openAIEvents(id string, next step) []object {
	item := object{"type": "message", "role": "assistant", "id": "msg_" + id, "content": []object{{"type": "output_text", "text": next.text}}}
	if next.script != "" {
		item = object{"type": "custom_tool_call", "call_id": "call_" + id, "name": "exec", "input": next.script}
	}
	return []object{
		{"type": "response.created", "response": object{"id": "resp_" + id}},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": object{"id": "resp_" + id, "usage": object{"input_tokens": 10, "output_tokens": 1, "total_tokens": 11}}},
	}
}

func toJSON(value any) string {
	encoded, _ := json.Marshal(value) // It is plain data.
	return string(encoded)
}
