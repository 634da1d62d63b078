package windowtest

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"gloss/bar"
	"gloss/browser"
	"gloss/browser/picture"
	"gloss/browser/problems"
	"gloss/sessions"
)

// App is the fake app that copies show: a page that has every control that a step asks for, and one element to pin.
type App struct {
	// OpenErr keeps copies from opening.
	OpenErr  error
	Health   browser.Health
	Problems []problems.Problem
	// CrashesLate delays Health's LoadError until after the page is parsed.
	CrashesLate bool
	// ShownBy names the control that must be clicked before the element is there.
	ShownBy string
	// Unanswered names a control that sends a request with no recorded answer.
	Unanswered string
	// Recorded says that recorded responses are used instead of the app's server.
	Recorded bool
	// Changes are the changes that a comparison reports for the element.
	Changes []sessions.Change
}

// Log is what copies have done: "load", "close", and the names of the controls that were clicked.
type Log struct {
	mu      sync.Mutex
	entries []string
}

// Take returns the entries that were added since the last call.
func (l *Log) Take() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	entries := l.entries
	l.entries = nil
	return entries
}

func (l *Log) add(entry string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries = append(l.entries, entry)
}

// pageCopy is a [revisit.Copy].
type pageCopy struct {
	app  App
	site Site
	log  *Log

	url, aimedAt string
	clicked      []string
}

func (p *pageCopy) Load(ctx context.Context) error {
	p.log.add("load")
	if reason := p.app.Health.LoadError; reason != "" && !p.app.CrashesLate {
		return &browser.LoadError{Reason: reason}
	}
	return take(ctx, p.site.LoadTime)
}

func (p *pageCopy) Replay(_ context.Context, _ string, params, result any) error {
	switch request := params.(type) {
	case bar.StepRequest:
		p.aimedAt = request.Step.Text
		return answer(bar.Aim{Found: true}, result)
	case bar.LocateRequest:
		found := p.app.ShownBy == "" || slices.Contains(p.clicked, p.app.ShownBy)
		return answer(bar.Location{Found: found, Whole: true, Box: Element}, result)
	case bar.CompareRequest:
		return answer(bar.Comparison{Difference: bar.Difference{Changes: p.app.Changes}, Kept: 1}, result)
	}
	return nil
}

func (p *pageCopy) Click(context.Context, float64, float64, string, int) error {
	p.log.add(p.aimedAt)
	p.clicked = append(p.clicked, p.aimedAt)
	return nil
}

func (p *pageCopy) TakeUnanswered() string {
	if slices.Contains(p.clicked, p.app.Unanswered) {
		return "the request POST /save"
	}
	return ""
}

func (p *pageCopy) Recorded() bool                                               { return p.app.Recorded }
func (*pageCopy) Wait(context.Context, time.Duration) bool                       { return false }
func (*pageCopy) HoldSockets(context.Context)                                    {}
func (p *pageCopy) Close()                                                       { p.log.add("close") }
func (p *pageCopy) URL() string                                                  { return p.url }
func (p *pageCopy) Health(context.Context) browser.Health                        { return p.app.Health }
func (p *pageCopy) Problems() []problems.Problem                                 { return p.app.Problems }
func (*pageCopy) Capture(context.Context) (picture.Shot, error)                  { return blankShot() }
func (*pageCopy) CaptureFull(context.Context, picture.Box) (picture.Shot, error) { return blankShot() }
func (*pageCopy) Hover(context.Context, float64, float64) error                  { return nil }
func (*pageCopy) JumpTo(context.Context, float64, float64) error                 { return nil }
func (*pageCopy) Type(context.Context, string) error                             { return nil }
func (*pageCopy) Press(context.Context, string) error                            { return nil }

// answer copies value into result through JSON, to imitate a response from the real script.
func answer(value, result any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, result)
}

func (*pageCopy) MaxFullHeight() int { return 8000 }
func (*pageCopy) Overdue() bool      { return false }
