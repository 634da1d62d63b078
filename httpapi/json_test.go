package httpapi

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestJSONHoldsNoRawControlCharacter(t *testing.T) {
	const text = "\x1b[2J\u009b2J\x7f\u202e é <b>"
	var written strings.Builder
	if err := WriteJSON(&written, text); err != nil {
		t.Fatal(err)
	}
	if want := `"\u001b[2J\u009b2J\u007f\u202e é <b>"` + "\n"; written.String() != want {
		t.Errorf("wrote %q, want %q", written.String(), want)
	}
	var read string
	if err := json.Unmarshal([]byte(written.String()), &read); err != nil || read != text {
		t.Errorf("read back %q, %v", read, err)
	}
}
