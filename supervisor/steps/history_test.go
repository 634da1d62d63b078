package steps

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"gloss/bar"
	"gloss/sessions"
)

const site = "http://localhost:3000"

// reviewer does one thing each second.
type reviewer struct {
	History
	clock time.Time
}

func arrive() *reviewer {
	r := &reviewer{clock: time.UnixMilli(1_000_000)}
	r.Navigated(site+"/", true, true, r.clock)
	return r
}

func (r *reviewer) tick() time.Time {
	r.clock = r.clock.Add(time.Second)
	return r.clock
}

func (r *reviewer) click(names ...string) {
	for _, name := range names {
		r.Record(bar.StepRequest{Step: sessions.Step{Action: sessions.Click, Text: name}, At: r.tick().UnixMilli()})
	}
}

func (r *reviewer) typeIn(value string, continues bool) {
	r.Record(bar.StepRequest{Step: sessions.Step{Action: sessions.Type, Text: "Filter", Value: value}, At: r.tick().UnixMilli(), Continues: continues})
}

// described is each step's page and name.
func described(taken []Taken) (all []string) {
	for _, step := range taken {
		all = append(all, strings.TrimPrefix(step.Page, site)+" "+step.Step.Text)
	}
	return all
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func TestACommentCarriesTheStepsSinceTheLast(t *testing.T) {
	r := arrive()
	r.click("Earlier")
	r.ClearPending()
	r.typeIn("o", false)
	r.Navigated(site+"/?q=o", false, true, r.tick())
	r.typeIn("overdue, Bearer madeup-madeup", true)
	clicked := r.tick()
	r.Navigated(site+"/orders?token=madeup", false, true, r.tick())
	r.Record(bar.StepRequest{Step: sessions.Step{Action: sessions.Click, Text: "Orders"}, At: clicked.UnixMilli()})
	r.Navigated(site+"/orders?token=madeup", true, true, r.tick())
	r.Navigated(site+"/by-the-agent", true, false, r.tick())
	equal(t, "steps", fmt.Sprint(r.Pending()), `[type "overdue, Bearer ***" in "Filter" click "Orders" go to `+site+`/orders?token=***]`)
}

func TestTheWayBackStartsAtTheRouteAndOutlastsAComment(t *testing.T) {
	r := arrive()
	r.click("Settings")
	r.Navigated(site+"/#/settings", false, true, r.tick())
	r.click("Billing")
	r.Navigated(site+"/#/settings?tab=billing", false, true, r.tick())
	r.ClearPending()
	r.click("Edit")
	equal(t, "the stored steps", described(r.WayBack(r.tick()).Steps), []string{"/#/settings Billing", "/#/settings?tab=billing Edit"})
	equal(t, "the steps in memory", described(r.Taken())[0], "/ Settings")
}

func TestAStepThatIsReportedAfterItsNavigationBelongsToThePageBefore(t *testing.T) {
	r := arrive()
	clicked := r.tick()
	r.Navigated(site+"/orders", false, true, r.tick())
	r.Record(bar.StepRequest{Step: sessions.Step{Action: sessions.Click, Text: "Orders"}, At: clicked.UnixMilli()})
	equal(t, "the steps in memory, and those stored", [][]string{described(r.Taken()), described(r.WayBack(r.tick()).Steps)}, [][]string{{"/ Orders"}, nil})
}

func TestTypingIsOneStepThatBeganAtItsFirstKey(t *testing.T) {
	r := arrive()
	r.typeIn("a", false)
	began := r.clock.UnixMilli()
	r.typeIn("ab", true)
	r.typeIn("abc", true)
	taken := r.Taken()
	equal(t, "steps, value and start", []any{len(taken), taken[0].Step.Value, taken[0].Began()}, []any{1, "abc", began})
}
