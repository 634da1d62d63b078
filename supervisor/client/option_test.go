package client

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"gloss/httpapi"
	"gloss/sessions"
)

func TestAnOptionIsAnAddressOrAPicture(t *testing.T) {
	const png = "\x89PNG\r\n\x1a\n"
	dir := t.TempDir()
	for name, content := range map[string]string{
		"a=b.png": png, "shot": png, "about.html": "<p>", "notes.txt": "words", "huge.png": png + strings.Repeat("x", sessions.MaxPictureBytes),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for typed, want := range map[string]httpapi.OptionRequest{
		"Two words = /?a=b#c":             {Label: "Two words", URL: "/?a=b#c"},
		"#fff=?icon=a.png":                {Label: "#fff", URL: "?icon=a.png"},
		"A=/":                             {Label: "A", URL: "/"},
		"A=about.html":                    {Label: "A", URL: "about.html"},
		"A=http://localhost:1/a.png":      {Label: "A", URL: "http://localhost:1/a.png"},
		"A=a=b.png":                       {Label: "A", Data: []byte(png)},
		"A=" + filepath.Join(dir, "shot"): {Label: "A", Data: []byte(png)},
	} {
		if got, err := ReadOptions([]string{typed}, dir); err != nil || !reflect.DeepEqual(got[0], want) {
			t.Errorf("%s gave %+v, %v", typed, got, err)
		}
	}
	for typed, want := range map[string]string{
		"Bold": "LABEL=", "/?v=a": "LABEL=", "=/bold": "no label", "A=": "nothing follows",
		"A=/missing/look.png": "there is no file", "A=notes.txt": "PNG, JPEG", "A=huge.png": "10 MiB",
	} {
		if _, err := ReadOptions([]string{typed}, dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", typed, err, want)
		}
	}
}
