package home

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gloss/sessions"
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

func TestEveryStoredAnchorIsMigratedOnce(t *testing.T) {
	for _, format := range []string{"format1", "format2"} {
		h := Home(t.TempDir())
		must(t, os.CopyFS(string(h), os.DirFS(filepath.Join("testdata", format))))
		runs := 0
		change := func(*Stored, sessions.AddressKey) error {
			if runs++; runs == 1 {
				return errors.New("interrupted")
			}
			return nil
		}
		equal(t, "whether the first run failed", h.MigrateReviews(change) != nil, true)
		must(t, h.MigrateReviews(change), h.MigrateReviews(change))
		equal(t, "the runs", runs, 2)

		stored, err := h.OpenLatestReview(app.ID())
		must(t, err)
		exportsAsItDid(t, h, stored.Review)
		var all string
		for _, entry := range entries(string(stored.Folder)) {
			content, err := os.ReadFile(filepath.Join(string(stored.Folder), entry.Name()))
			must(t, err)
			all += string(content)
		}
		equal(t, format+" has old and new anchors", []bool{strings.Contains(all, `"marks"`), strings.Contains(all, `"fingerprints"`)}, []bool{false, true})
	}
}

func TestAStoredAddressBecomesItsDigest(t *testing.T) {
	const key = sessions.AddressKey("key")
	got := migrateAddresses([]byte(`{"page":"/?token=***","address":"/?token=a\u0026b","pin":{"address":"Main St"}}`), key)
	equal(t, "the comment", string(got), `{"page":"/?token=***","addressDigest":"`+key.Digest("/?token=a&b")+`","pin":{"address":"Main St"}}`)
}
