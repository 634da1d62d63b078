package cli

import (
	"fmt"
	"strings"
	"testing"

	"gloss/httpapi"
)

func TestLookTellsIDsFromAPage(t *testing.T) {
	for typed, want := range map[string]string{
		"all": "[all] ", "c1-c2 4,5": "[c1-c2 4,5] ", "c1 to c3": "[c1 to c3] ",
		"3000": "[] 3000", "3000/1": "[] 3000/1", "/all": "[] /all", "/12": "[] /12", ":300": "[] :300", "10.0.0.1": "[] 10.0.0.1", "to": "[] to", "2fa": "[] 2fa",
	} {
		var request httpapi.LookRequest
		err := readSubjects(strings.Fields(typed), &request)
		if got := fmt.Sprint(request.Comments, " ", request.URL); got != want || err != nil {
			t.Errorf("%q gave %q, %v; want %q", typed, got, err, want)
		}
	}
}
