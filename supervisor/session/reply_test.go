package session

import (
	"strings"
	"testing"

	"gloss/sessions"
	"gloss/sessions/home"
)

func TestTheAgentIsWarnedOfAddressesThatLookTheSame(t *testing.T) {
	folder := home.Folder(t.TempDir())
	reply := sessions.Reply{Status: sessions.Question}
	for _, option := range [][2]string{{"Plain", "grey"}, {"Tinted", "blue"}, {"Large", "grey"}} {
		label, picture := option[0], sessions.OptionPicture{Picture: "option-" + option[0] + ".png"}
		if err := folder.WriteFile(picture.Picture, []byte(option[1])); err != nil {
			t.Fatal(err)
		}
		reply.Options = append(reply.Options, sessions.Option{Label: label, URL: "http://localhost/?" + label, OptionPicture: picture})
	}
	review := &sessions.Review{Comments: []sessions.Comment{{ID: "c1", Reply: &reply}}}

	problems := optionProblems(review, folder, review.Comments)
	if len(problems) != 1 || problems[0].Label != "Large" || !strings.Contains(problems[0].Reason, `same as that of "Plain"`) {
		t.Errorf("got %+v, want a warning that Large looks like Plain", problems)
	}
}
