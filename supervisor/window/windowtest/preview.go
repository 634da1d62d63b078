package windowtest

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"gloss/bar"
	"gloss/browser"
	"gloss/browser/devtools"
	"gloss/browser/picture"
	"gloss/browser/problems"
	"gloss/sessions"
	"gloss/supervisor/look"
)

// App is what previews find. It is a page with any control, and one element to pin.
type App struct {
	// OpenErr keeps previews from opening.
	OpenErr  error
	Health   browser.Health
	Problems []problems.Problem
	// CrashesLate makes Health's LoadError come after the page is parsed.
	CrashesLate bool
	// ShownBy names the control that must be clicked before the element is there.
	ShownBy string
	// Writer names a control that tries to write.
	Writer string
	// Changes are the element's.
	Changes []sessions.Change
}

// Log is what previews have done: "load", "close", and the names of the controls that were clicked.
type Log struct {
	mu      sync.Mutex
	entries []string
}

// Take gives the entries since it was last called.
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

// preview is a [look.Preview], and its own [look.Guard].
type preview struct {
	app  App
	site Site
	log  *Log

	url, aimedAt string
	clicked      []string
}

func (p *preview) Load(ctx context.Context, url string) error {
	p.url = url
	p.log.add("load")
	if reason := p.app.Health.LoadError; reason != "" && !p.app.CrashesLate {
		return &browser.LoadError{Reason: reason}
	}
	return take(ctx, p.site.LoadTime)
}

func (p *preview) Replay(_ context.Context, _ string, params, result any) error {
	switch request := params.(type) {
	case bar.StepRequest:
		p.aimedAt = request.Step.Text
		return answer(bar.Aim{Found: true}, result)
	case bar.LocateRequest:
		found := p.app.ShownBy == "" || slices.Contains(p.clicked, p.app.ShownBy)
		return answer(bar.Location{Found: found, Whole: true, Box: Element}, result)
	case bar.CompareRequest:
		return answer(bar.Comparison{Difference: bar.Difference{Changes: p.app.Changes}}, result)
	}
	return nil
}

func (p *preview) Click(context.Context, float64, float64, string, int) error {
	p.log.add(p.aimedAt)
	p.clicked = append(p.clicked, p.aimedAt)
	return nil
}

func (p *preview) Guard(context.Context) (look.Guard, error) {
	if p.app.CrashesLate {
		return nil, devtools.ErrGone
	}
	return p, nil
}

func (p *preview) Refused() string {
	if slices.Contains(p.clicked, p.app.Writer) {
		return "sent a request"
	}
	return ""
}

func (p *preview) Close()                                          { p.log.add("close") }
func (p *preview) URL() string                                     { return p.url }
func (p *preview) Health(context.Context) browser.Health           { return p.app.Health }
func (p *preview) Problems() []problems.Problem                    { return p.app.Problems }
func (*preview) Release()                                          {}
func (*preview) Released() bool                                    { return false }
func (*preview) AwaitQuiet(context.Context)                        {}
func (*preview) Capture(context.Context) (picture.Shot, error)     { return blankShot() }
func (*preview) CaptureFull(context.Context) (picture.Shot, error) { return blankShot() }
func (*preview) Hover(context.Context, float64, float64) error     { return nil }
func (*preview) Type(context.Context, string) error                { return nil }
func (*preview) Press(context.Context, string) error               { return nil }

// answer passes a value as the script would.
func answer(value, result any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, result)
}
