package sessions

import (
	"encoding/json"
	"slices"
	"testing"
)

func drawnNote(strokes ...[]int) Note {
	return Note{Key: "k", Shown: &Shown{Drawing: &Drawing{Picture: "clean.png", Strokes: strokes}}}
}

func TestADrawingFromTheBarIsBounded(t *testing.T) {
	long := slices.Repeat([]int{1 << 40}, 2*MaxStrokePoints+3)
	sent, err := json.Marshal(Drawing{Strokes: slices.Repeat([][]int{long}, MaxStrokes+1)})
	var got Drawing
	must(t, err, json.Unmarshal(sent, &got))
	equal(t, "its size", []int{len(got.Strokes), len(got.Strokes[0]), got.Strokes[0][0]}, []int{MaxStrokes, 2 * MaxStrokePoints, maxCoordinate})
}

func TestRestoringADraftLosesNoStroke(t *testing.T) {
	first, second := []int{1, 2, 3, 4, 5, 6}, []int{7, 8, 9, 10, 11, 12}
	for name, test := range map[string]struct {
		draft Note
		want  [][][]int
	}{
		"one more":       {drawnNote(first, second), [][][]int{{first, second}}},
		"another":        {drawnNote(second), [][][]int{{first}, {second}}},
		"the same again": {drawnNote(first), [][][]int{{first}}},
	} {
		r := New("r", 0)
		must(t, r.Add(r.FromNote(drawnNote(first), page, 0)))
		r.Offer(r.FromNote(test.draft, page, 0))
		must(t, r.Restore())
		var got [][][]int
		for _, c := range r.Comments {
			got = append(got, c.Drawing().Strokes)
		}
		equal(t, name, got, test.want)
	}
}
