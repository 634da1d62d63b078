package browser

import "testing"

func TestRawResponseHeadersPassOnlyWithACookieOrARedirect(t *testing.T) {
	for headers, want := range map[string]bool{
		`{"Set-Cookie":"sid=7"}`:      true,
		`{"set-cookie":"sid=7"}`:      true,
		`{"Location":"/home"}`:        true,
		`{"Content-Type":"text/css"}`: false,
	} {
		event := []byte(`{"params":{"headers":` + headers + `}}`)
		if got := new(Chromium).admitNetwork("Network.responseReceivedExtraInfo", event); got != want {
			t.Errorf("%s: admitted is %v, not %v", headers, got, want)
		}
	}
}
