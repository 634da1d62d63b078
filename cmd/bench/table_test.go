package main

import "testing"

func TestTheTableJudgesEachKindOfGoal(t *testing.T) {
	got := format([]row{
		{what: "a", figure: 500, unit: "ms", against: "x", other: 3000, goal: goal{better: 6}},
		{what: "b", figure: 501, unit: "ms", against: "x", other: 3000, goal: goal{better: 6}},
		{what: "c", figure: 12.5, unit: "ms", against: "x", other: 10, goal: goal{within: 1.15}},
		{what: "d", figure: 20, unit: "MB", goal: goal{under: 25}},
		{what: "e", figure: 20, unit: "ms", against: "x", goal: goal{better: 2}},
		{what: "f", figure: 20, unit: "ms", against: "x", other: 12, isCost: true},
	})
	want := `| What | Gloss   | Beside     | Ratio         | Goal          | Met |
| ---- | ------- | ---------- | ------------- | ------------- | --- |
| a    | 500 ms  | x: 3000 ms | 6.0× better   | 6× better     | yes |
| b    | 501 ms  | x: 3000 ms | 6.0× better   | 6× better     | no  |
| c    | 12.5 ms | x: 10 ms   | 1.25× as much | at most 1.15× | no  |
| d    | 20 MB   |            |               | under 25 MB   | yes |
| e    | 20 ms   |            |               |               |     |
| f    | 20 ms   | x: 12 ms   | +8 ms         |               |     |
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
