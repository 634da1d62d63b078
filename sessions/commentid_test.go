package sessions

import (
	"strings"
	"testing"
)

func TestListsAndRangesOfIDs(t *testing.T) {
	r := New("r", 0)
	must(t, r.Add(Comment{Body: "a"}), r.Submit(page, nil, 0))
	r.Deliver(0)
	must(t, r.Ready("", 0))
	for range 4 {
		must(t, r.Add(Comment{Body: "b"}))
	}
	must(t, r.Delete("c3"), r.Submit(page, nil, 0), r.Add(Comment{Body: "unsent"}))
	for typed, want := range map[string]string{
		"ALL": "c2 c4 c5", "c1-c4": "c1 c2 c4", "4–2": "c2 c4", "c2..5": "c2 c4 c5", "#1 to #2": "c1 c2", "c1 - c2": "c1 c2",
		"c5, C1 and 2": "c5 c1 c2", "c1;c1+c2&c4/c5": "c1 c2 c4 c5",
		"c1 c3": `no comment "c3"`, "c1-c99": `no comment "c99"`, "c5-c6": "c6 has not been sent", "c1 header": `no comment "header"`, "": `no comment ""`,
	} {
		comments, err := r.ToLookAt([]string{typed})
		var ids []string
		for _, c := range comments {
			ids = append(ids, c.ID)
		}
		if err == nil && strings.Join(ids, " ") != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, %v; want %s", typed, ids, err, want)
		}
	}
}
