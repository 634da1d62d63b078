package home

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The bar's own tests find the elements of stored-pins.json again.
func TestAnchorsOfVersion1BecomeWhatTheBarReads(t *testing.T) {
	old, err := os.ReadFile("testdata/pins-v1.json")
	must(t, err)
	want, err := readJSON[any]("../../bar/src/anchor/testing/stored-pins.json")
	var got any
	must(t, err, json.Unmarshal(migrateAnchors(old), &got))
	equal(t, "the pins", got, want)
}

func TestTheMigrationChangesNothingButAnchors(t *testing.T) {
	for before, after := range map[string]string{
		`{"z":1e3,"a":{"v":1,"marks":[null,{"keys":{"home":"x"},"near":0.25}],"part":{"nth":1}}}`: `{"z":1e3,"a":{"fingerprints":[null,{"keys":{"home":"x"},"maxSimilarity":0.25}],"part":{"nth":1},"v":2}}`,
		`{"body":"{\"v\":1,\"marks\":[]}"}`:                  `{"body":"{\"v\":1,\"marks\":[]}"}`,
		`{"v":1,"marks":[]}` + "\n" + `{"v":1,"marks":[{"ne`: `{"fingerprints":[],"v":2}` + "\n" + `{"v":1,"marks":[{"ne`,
	} {
		equal(t, before, string(migrateAnchors([]byte(before))), after)
	}
}

func TestEveryStoredAnchorIsMigratedWhenItIsRead(t *testing.T) {
	isCurrent := func(what string, read any, err error) {
		t.Helper()
		must(t, err)
		text := string(encodeAgain(read))
		equal(t, what+" has old and new anchors", []bool{strings.Contains(text, `"marks"`), strings.Contains(text, `"fingerprints"`)}, []bool{false, true})
	}
	for _, format := range []string{"format1", "format2"} {
		review, err := Folder(filepath.Join("testdata", format, "reviews", app.ID(), "1")).Read()
		isCurrent(format, review, err)
	}
	place, err := LoadPlace[json.RawMessage](Folder(filepath.Join("testdata/format2/reviews", app.ID(), "1")), "place-82a7789a.json")
	isCurrent("the place", place, err)
}
