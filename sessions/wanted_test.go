package sessions

import (
	"reflect"
	"strings"
	"testing"
)

var brandColour = Adjustment{Property: "color", From: "rgb(0, 0, 0)", To: "rgb(255, 0, 0)", Variable: "--brand"}

func wantedNote(body, suggestion string) Note {
	shown := &Shown{Suggestion: &suggestion, Adjustments: []Adjustment{brandColour}}
	return Note{Key: "k", Body: body, Pin: &NotePin{Selector: "h1"}, Shown: shown}
}

// reviewWith has the note as c1, with a picture of what it wants and the rule for its colour.
func reviewWith(t *testing.T, note Note) *Review {
	t.Helper()
	review := New("r", 0)
	note.WantedPicture = "wanted.png"
	captured := Capture{Declarations: map[string]Declaration{"color": {Selector: "h1", File: "app.css", Line: 3}}}
	if err := review.Add(review.FromNote(note, "", 0).With(captured)); err != nil {
		t.Fatal(err)
	}
	return review
}

func TestANoteThatOnlyShowsSomethingReachesTheAgent(t *testing.T) {
	review := reviewWith(t, wantedNote("", "Your orders"))
	if err := review.Submit("", nil, 0); err != nil {
		t.Fatal(err)
	}
	got := review.Verdict("/pictures").Comments[0]
	if want := "Change the text to “Your orders”.\nChange color from rgb(0, 0, 0) to var(--brand), which is rgb(255, 0, 0)."; got.Body != want {
		t.Errorf("the body is %q", got.Body)
	}
	want := Wanted{
		Suggestion: new("Your orders"), WantedScreenshot: "/pictures/wanted.png",
		Adjustments: []LocatedAdjustment{{brandColour, Declaration{Selector: "h1", File: "app.css", Line: 3}}},
	}
	if !reflect.DeepEqual(got.Target.Wanted, want) {
		t.Errorf("got %+v, want %+v", got.Target.Wanted, want)
	}
	exported := strings.Join(facts(review.State("/pictures").Comments[0]), "\n")
	if !strings.Contains(exported, "Rule for color: `app.css:3`") || !strings.Contains(exported, "Wanted: `/pictures/wanted.png`") {
		t.Errorf("the export has:\n%s", exported)
	}

	reply := review.FromNote(Note{ReplyTo: "c1", Shown: &Shown{Adjustments: []Adjustment{brandColour}}}, "", 0)
	if got, want := reply.wanted(""), (Wanted{Adjustments: []LocatedAdjustment{{Adjustment: brandColour}}}); !reflect.DeepEqual(got, want) {
		t.Errorf("a reply took the earlier comment's text, picture or rule: %+v", got)
	}
}

func TestAnEditKeepsTheWantedPictureOnlyIfThePreviewIsUnchanged(t *testing.T) {
	for name, c := range map[string]struct{ suggestion, picture, want string }{
		"other words":      {"Orders", "", "wanted.png"},
		"another text":     {"Sales", "", ""},
		"with its picture": {"Sales", "new.png", "new.png"},
	} {
		review := reviewWith(t, wantedNote("", "Orders"))
		edit := wantedNote("please", c.suggestion)
		edit.Edits, edit.WantedPicture = "c1", c.picture
		if err := review.Edit(review.FromNote(edit, "", 0)); err != nil {
			t.Fatal(err)
		}
		if got := review.Comments[0]; got.WantedPicture != c.want || got.Typed() != "please" {
			t.Errorf("%s: the picture is %q, and the typed words %q", name, got.WantedPicture, got.Typed())
		}
	}
}

func TestADraftKeepsWhatItShowsUntilThatIsAdded(t *testing.T) {
	review := reviewWith(t, wantedNote("First", "Orders"))
	for name, c := range map[string]struct {
		note Note
		want []string
	}{
		"all of it":    {wantedNote("First", "Orders"), nil},
		"typed on":     {wantedNote("First and more", "Orders"), []string{"and more"}},
		"another text": {wantedNote("First", ""), []string{wantedNote("", "").words()}},
	} {
		var got []string
		for _, note := range review.Written(Draft{Notes: []Note{c.note}}) {
			got = append(got, note.words())
		}
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
