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

func (r *reviewer) routes() (all []string, obstacle string) {
	routes, obstacle := r.WayBack().Routes()
	for _, route := range routes {
		words := []string{strings.TrimPrefix(route.Page, site)}
		for _, step := range route.Steps {
			words = append(words, step.Step.Text)
		}
		all = append(all, strings.Join(words, " "))
	}
	return all, obstacle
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
	routes, obstacle := r.routes()
	equal(t, "routes", []any{routes, obstacle}, []any{[]string{"/#/settings Billing Edit", "/#/settings?tab=billing"}, ""})
}

func TestNoRouteHasAStepThatWrote(t *testing.T) {
	r := arrive()
	r.click("Menu", "Delete")
	r.Wrote("sent a request", r.clock.Add(time.Millisecond))
	r.click("Between")
	written := r.clock.Add(1500 * time.Millisecond)
	r.Wrote("changed storage", written) // Its step is reported after it.
	r.click("Dark", "Account")
	r.Wrote("sent a request", r.clock.Add(time.Minute))
	routes, obstacle := r.routes()
	equal(t, "routes", routes, []string{"/ Account", "/ Menu"})
	equal(t, "the reason", obstacle, `the step "Dark" changed storage, so it was not taken again`)
}

func TestAWriteInTheMiddleOfTypingMarksTheWholeStep(t *testing.T) {
	r := arrive()
	r.typeIn("a", false)
	r.Wrote("sent a request", r.clock)
	for range 10 {
		r.typeIn("more", true)
	}
	routes, _ := r.routes()
	equal(t, "routes", routes, []string{"/"})
}

func TestAnAutosaveMarksTheTypingThoughAClickCameBetween(t *testing.T) {
	r := arrive()
	r.typeIn("a", false)
	r.click("Menu")
	r.Wrote("sent a request", r.clock.Add(400*time.Millisecond))
	routes, _ := r.routes()
	equal(t, "routes", routes, []string{"/"})
}
