package review

import (
	"testing"

	"gloss/sessions"
	"gloss/sessions/home"
)

func TestADraftRecoversOnlyItsOwnAddress(t *testing.T) {
	const one, two, masked = "http://a/?token=one", "http://a/?token=two", "http://a/?token=***"
	for _, c := range []struct{ page, pinned, window, want string }{
		{one, one, one, one}, {one, one, two, masked}, {two, one, two, masked},
	} {
		draft := home.TabDraft{Page: c.page, Draft: sessions.Draft{Notes: []sessions.Note{{Pin: &sessions.NotePin{URL: c.pinned}}}}}
		stored := home.Stored{Review: &sessions.Review{}, Drafts: MaskedDrafts([]home.TabDraft{draft}, "key")}
		RecoverAddress(&stored, c.window, "key")
		if got := stored.Drafts[0].Notes[0].Pin.URL; got != c.want {
			t.Errorf("%+v: the pin is on %s", c, got)
		}
	}
}
