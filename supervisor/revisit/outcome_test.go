package revisit

import (
	"encoding/json"
	"testing"

	"gloss/sessions"
)

func TestAnOutcomeIsReportedOnlyWhereItIsCertain(t *testing.T) {
	text, size := sessions.Unmet{Property: "text", Wanted: "Buy", Got: "Add"}, sessions.Unmet{Property: "font-size", Wanted: "32px", Got: "28px"}
	unmet := func(all ...sessions.Unmet) sessions.Outcome { return sessions.Outcome{Met: new(false), Unmet: all} }
	met, unknown := sessions.Outcome{Met: new(true)}, sessions.Outcome{}
	reworded, removed := &sessions.Goal{Text: new("Buy")}, &sessions.Goal{Text: new("")}
	for name, c := range map[string]struct {
		goal  *sessions.Goal
		after sessions.After
		want  sessions.Outcome
	}{
		"nothing was wanted":            {nil, sessions.After{Found: true, Outcome: met}, unknown},
		"a plain miss":                  {reworded, sessions.After{Found: true, Outcome: unmet(text, size)}, unmet(text, size)},
		"a broken page":                 {reworded, sessions.After{Found: true, Retry: true, Outcome: unmet(text)}, unknown},
		"a miss in another state":       {reworded, sessions.After{Found: true, Reason: "a step failed", Outcome: unmet(size)}, unknown},
		"a hit in another state":        {reworded, sessions.After{Found: true, Reason: "a step failed", Outcome: met}, met},
		"old text from a recording":     {reworded, sessions.After{Found: true, Recorded: true, Outcome: unmet(text)}, unknown},
		"a style beside recorded text":  {reworded, sessions.After{Found: true, Recorded: true, Outcome: unmet(text, size)}, unmet(size)},
		"other text, with a recording":  {reworded, sessions.After{Found: true, Recorded: true, Changes: []sessions.Change{{Property: "text"}}, Outcome: unmet(text)}, unmet(text)},
		"gone, and wanted with no text": {removed, sessions.After{}, met},
		"gone, and wanted reworded":     {reworded, sessions.After{}, unknown},
		"not reached":                   {removed, sessions.After{Reason: "a step failed"}, unknown},
	} {
		got, _ := json.Marshal(reliableOutcome(c.goal, c.after))
		if want, _ := json.Marshal(c.want); string(got) != string(want) {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
