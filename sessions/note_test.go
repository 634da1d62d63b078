package sessions

import (
	"reflect"
	"testing"
)

func TestSavedNotesAreRemovedFromADraft(t *testing.T) {
	review := New("r", 0)
	if err := review.Add(Comment{Key: "k", Body: "First", Images: []string{"a.png"}}); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		note Note
		want []Note
	}{
		"all of it":           {Note{Key: "k", Body: " First\n", Images: []string{"a.png"}}, []Note{}},
		"typed on":            {Note{Key: "k", Body: "First and more"}, []Note{{Key: "k+", Body: "and more"}}},
		"typed over":          {Note{Key: "k", Body: "Other"}, []Note{{Key: "k+", Body: "Other"}}},
		"another picture":     {Note{Key: "k", Body: "First", Images: []string{"a.png", "b.png"}}, []Note{{Key: "k+", Images: []string{"b.png"}}}},
		"the same words anew": {Note{Key: "j", Body: "First"}, []Note{{Key: "j", Body: "First"}}},
	} {
		got := review.Unsaved(Draft{Notes: []Note{c.note}, Aside: []Note{c.note}})
		if !reflect.DeepEqual(got, Draft{Notes: c.want, Aside: c.want}) {
			t.Errorf("%s: got %+v, want %+v in both", name, got, c.want)
		}
	}
}
