package bar

// What the bar and the supervisor say to each other. src/protocol.ts is the
// other half, and says what each request means.

import (
	"encoding/json"
	"errors"
	"fmt"

	"gloss/sessions"
)

// Request is any one of the bar's requests. Which fields are set depends on its type.
type Request struct {
	ID   int    `json:"id"`
	Type string `json:"type"`

	Draft sessions.Draft  `json:"draft"`
	Note  sessions.Note   `json:"note"`
	Notes []sessions.Note `json:"notes"`

	Comment  string `json:"comment"`
	ReviewID string `json:"reviewId"`
	Round    int    `json:"round"`
	Discard  int    `json:"discard"`

	Key      string        `json:"key"`
	Element  Handle        `json:"element"`
	Box      sessions.Box  `json:"box"`
	Viewport sessions.Size `json:"viewport"`
	Shots    []Shot        `json:"shots"`
	Missing  []string      `json:"missing"`

	Data    []byte `json:"data"`
	Name    string `json:"name"`
	Preset  string `json:"preset"`
	On      bool   `json:"on"`
	Session string `json:"session"`
}

// Handle names a node that one of a tab's frames holds.
type Handle struct {
	Frame string `json:"frame"`
	Key   string `json:"key"`
}

// Shot is where in the viewport a comment's element is now.
type Shot struct {
	Comment string       `json:"comment"`
	Box     sessions.Box `json:"box"`
}

// ParseRequest reads a request. Its notes carry only what is the bar's to say.
// With an error, the request still has its id if that could be read.
func ParseRequest(message []byte) (Request, error) {
	var r Request
	if err := json.Unmarshal(message, &r); err != nil {
		return Request{ID: r.ID}, fmt.Errorf("the bar's request could not be read (%w): reload the page", err)
	}
	if r.Type == "" {
		return Request{ID: r.ID}, errors.New("the bar's request has no type: reload the page")
	}
	r.Note.Pin = cleanPin(r.Note.Pin)
	for _, notes := range [][]sessions.Note{r.Notes, r.Draft.Notes, r.Draft.Aside} {
		for i := range notes {
			notes[i].Pin = cleanPin(notes[i].Pin)
		}
	}
	return r, nil
}

// cleanPin bounds what came from the page, and drops the keys that only the supervisor fills in.
func cleanPin(pin *sessions.Pin) *sessions.Pin {
	const maxText, maxQuote, maxAnchor = 80, 2000, 16 << 10
	if pin == nil {
		return nil
	}
	clean := &sessions.Pin{Target: sessions.Target{
		URL: pin.URL, Selector: pin.Selector, Within: pin.Within, Tag: pin.Tag, Viewport: pin.Viewport,
		Text: cut(pin.Text, maxText), Quote: cut(pin.Quote, maxQuote), Box: pin.Box.Rounded(),
	}}
	if pin.Region != nil {
		clean.Region = new(pin.Region.Rounded())
	}
	if len(pin.Anchor) <= maxAnchor {
		clean.Anchor = pin.Anchor
	}
	return clean
}

func cut(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit])
	}
	return text
}

// Result answers a request.
type Result struct {
	Type  string `json:"type"`
	ID    int    `json:"id"`
	Value any    `json:"value"`
	Error string `json:"error,omitempty"`
}

// NewResult answers request id with a value, or with a refusal to show the reviewer.
func NewResult(id int, value any, refusal string) Result {
	return Result{Type: "result", ID: id, Value: value, Error: refusal}
}
