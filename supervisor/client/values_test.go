package client

import (
	"testing"
	"time"
)

func wantParsed[T comparable](t *testing.T, parse func(string) (T, error), accepted map[string]T, refused ...string) {
	t.Helper()
	for typed, want := range accepted {
		if got, err := parse(typed); got != want || err != nil {
			t.Errorf("%q gave %v, %v; want %v", typed, got, err, want)
		}
	}
	for _, typed := range refused {
		if got, err := parse(typed); err == nil {
			t.Errorf("%q gave %v, want a refusal", typed, got)
		}
	}
}

func TestValuesAsTheyAreTyped(t *testing.T) {
	wantParsed(t, ParseBool, map[string]bool{"Yes": true, "on": true, "1": true, "T": true, "no": false, "OFF": false, "False": false}, "", "maybe")
	wantParsed(t, ParseWidth, map[string]int{"390": 390, "390PX": 390, "390 px": 390, "390.0": 390, "1,280": 1280, "Phone": 390, "mobile": 390, "tablet": 820},
		"", "0", "-390", "24rem", "50%", "390x844", "1.280", "390,820")
	wantParsed(t, ParseDuration, map[string]time.Duration{
		"90": 90 * time.Second, "0": 0, "500ms": time.Second / 2, "5 Minutes": 5 * time.Minute, "5min": 5 * time.Minute, "1hr 30 secs": time.Hour + 30*time.Second,
	}, "", "soon", "-1s", "1,5")
}
