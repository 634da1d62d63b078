package redact

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"
)

// The bar's tests hold masker.js to the same texts.
func TestTextsThatThePageMasksToo(t *testing.T) {
	var texts struct {
		Masked map[string]string
		Kept   []string
	}
	content, err := os.ReadFile("testdata/texts.json")
	if err == nil {
		err = json.Unmarshal(content, &texts)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range texts.Kept {
		texts.Masked[text] = text
	}
	for text, want := range texts.Masked {
		if got := Secrets(text); got != want || Secrets(got) != got {
			t.Errorf("%q became %q and then %q, not %q", text, got, Secrets(got), want)
		}
	}
}

func TestTheBarHasTheCurrentMasks(t *testing.T) {
	if stored, err := os.ReadFile("masks.json"); err != nil || !bytes.Equal(stored, ScriptMasks()) {
		t.Errorf("masks.json is stale (%v): run make generate", err)
	}
}

func TestJSONChangesOnlyTheStringsThatHoldSecrets(t *testing.T) {
	got := JSON([]byte(`{"z": 1.50, "a": ["say \"hi\"", "A_TOKEN=\"madeup\"", "x://me:madeup@db"]}`))
	if want := `{"z": 1.50, "a": ["say \"hi\"", "A_TOKEN=\"***\"", "x://***@db"]}`; string(got) != want {
		t.Errorf("got %s", got)
	}
}
