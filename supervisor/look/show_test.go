package look

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"gloss/bar"
	"gloss/sessions"
	"gloss/supervisor/steps"
)

// shownTab has every control and no pinned element, and is its own guard.
type shownTab struct {
	clicked    []string
	refused    string
	released   bool
	whenSought func() // is called as a control is looked for, after the first click
}

func (s *shownTab) Guard(context.Context) (Guard, error) { return s, nil }
func (s *shownTab) Refused() string                      { return s.refused }
func (s *shownTab) Released() bool                       { return s.released }
func (*shownTab) Release()                               {}

func (s *shownTab) Replay(_ context.Context, _ string, params, result any) error {
	request, isStep := params.(bar.StepRequest)
	switch {
	case !isStep:
		return nil
	case request.Step.Text != "":
		s.clicked = append(s.clicked, request.Step.Text)
		return nil
	case len(s.clicked) > 0:
		s.whenSought()
	}
	return json.Unmarshal([]byte(`{"found": true}`), result)
}

func TestShowStopsAtWhatHappensBetweenTwoSteps(t *testing.T) {
	click := func(name string) steps.Taken {
		return steps.Taken{StepRequest: bar.StepRequest{Step: sessions.Step{Action: sessions.Click, Text: name}}}
	}
	for reason, happen := range map[string]func(*shownTab){
		`"Filter" changed storage`: func(tab *shownTab) { tab.refused = "changed storage" },
		"the page was used":        func(tab *shownTab) { tab.released = true },
	} {
		tab := &shownTab{}
		tab.whenSought = func() { happen(tab) }
		_, skipped, err := showBy(t.Context(), tab, steps.Route{Steps: []steps.Taken{click("Filter"), click("Apply")}}, bar.LocateRequest{})
		if err != nil || !strings.Contains(skipped, reason) || !slices.Equal(tab.clicked, []string{"Filter"}) {
			t.Errorf("it clicked %q and gave %q, %v; want %q", tab.clicked, skipped, err, reason)
		}
	}
}
