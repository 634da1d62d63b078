package e2e

import (
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestTwoRoundsAndAnApprovalInARealWindow(t *testing.T) {
	t.Parallel()
	desktop := harness.NewDesktop(t)
	app := harness.Private(t, desktop.Env()...).Open(ordersPage)
	tab := app.Tab
	write := func(box, text string) {
		t.Helper()
		tab.FindWhen("textbox", box, "focused", func(box harness.Control) bool { return box.Focused })
		desktop.Type(text)
		tab.Holds(box, text)
		desktop.Key("Return")
		app.Stored(text)
	}
	harness.Until(t, "one window and no other", func() bool { return len(desktop.Windows("Orders")) == 1 && len(desktop.Windows("Chrom")) <= 1 })

	waiting := app.StartWaiting()
	desktop.Press(tab, "Select")
	tab.FindWhen("button", "Select", "pressed", func(button harness.Control) bool { return button.Pressed })
	desktop.Click(tab, tab.Box(ordersTotal).Centre())
	write(harness.PinBox, "Make this bold.")
	tab.MarkerOn(1, ordersTotal)
	app.Pictured(app.Stored("Make this bold."))
	desktop.Press(tab, "Submit")
	target := waiting.Result().Verdict().Comments[0].Target
	wantSame(t, "the element", target.Text, "Total $43.20")
	wantSame(t, "its picture's colour", harness.RGB(harness.ReadPNG(t, target.Screenshot), 296, 3), [3]int{0, 160, 0})
	app.OK("working")
	app.OK("ready", "It is bold.")
	tab.Says("It is bold.")

	waiting = app.StartWaiting()
	desktop.Click(tab, tab.Settled("textbox", harness.GeneralBox, 0).Centre())
	write(harness.GeneralBox, "Less white space.")
	desktop.Press(tab, "Submit")
	wantBodies(t, waiting.Result().Verdict().Comments, "Less white space.")
	app.OK("ready", "Tightened.")
	tab.Says("Tightened.")

	waiting = app.StartWaiting()
	desktop.Press(tab, "Approve")
	wantSame(t, "approval", waiting.Result().Verdict().Approved, true)
	desktop.Key("ctrl+shift+w")
	app.Ended()
}

func TestANewWindowGivesItsPageTheKeyboard(t *testing.T) {
	t.Parallel()
	desktop := harness.NewDesktop(t)
	app := harness.Private(t, desktop.Env()...).Open(`<input autofocus>`)
	app.Tab.WaitFor("document.hasFocus() && document.activeElement.matches('input')")
	desktop.Type("hello")
	app.Tab.WaitFor("document.activeElement.value === 'hello'")
}

func TestTheSpareContextShowsNothingAndHoldsNothing(t *testing.T) {
	t.Parallel()
	desktop := harness.NewDesktop(t)
	world := harness.Private(t, desktop.Env()...)
	first := world.Open(`<title>Shop</title><script>window.found = document.cookie + localStorage.length; document.cookie = localStorage.who = 'a=1'</script>`)
	harness.Until(t, "a spare context", func() bool {
		var all struct{ BrowserContextIDs []string }
		harness.Must(t, world.Browser().Call("Target.getBrowserContexts", nil, &all))
		return len(all.BrowserContextIDs) == 2
	})
	harness.Until(t, "one tab in one window", func() bool { return len(world.Pages("")) == 1 && len(desktop.Windows(".")) == 1 })

	second := world.OpenURL(first.URL + "?second")
	wantSame(t, "what the next session found stored", second.Tab.Eval("found"), "0")
	harness.Until(t, "two windows", func() bool { return len(desktop.Windows(".")) == 2 })
}

func TestATabThatTheReviewerOpensHasTheBar(t *testing.T) {
	t.Parallel()
	desktop := harness.NewDesktop(t)
	app := harness.Private(t, desktop.Env()...).Open(ordersPage)
	app.Site.Set("/typed", "<h1>Typed</h1>")
	desktop.Click(app.Tab, app.Tab.Box("h1").Centre())
	desktop.Key("ctrl+t")
	app.World.Attach("chrome://").WaitFor("document.readyState === 'complete'")
	desktop.Type(app.URL + "typed\n")

	first := app.Tab
	app.Tab = app.World.Tab(app.URL + "typed")
	wantSame(t, "the comment's page", app.Comment("From a new tab.").Page, app.URL+"typed")
	desktop.Key("ctrl+w")
	first.Find("button", "Comments (1)")
	harness.Until(t, "status to follow the window back", func() bool { return app.Status().Page == app.URL })
}

func TestALostDisplayInterruptsASession(t *testing.T) {
	t.Parallel()
	desktop := harness.NewDesktop(t)
	next := harness.NewDesktop(t)
	app := harness.Private(t, desktop.Env()...).Open(ordersPage)
	app.Comment("Before logging out.")
	waiting := app.StartWaiting()

	browsers := app.World.Chromiums()
	desktop.Stop()
	harness.Eventually(t, "Chromium to end with its display", func() error { return harness.Ended(browsers...) })

	app = app.WithEnv(next.Env()...)
	app.Open(app.URL)
	harness.Until(t, "a window on the new display", func() bool { return len(next.Windows("Orders")) == 1 })
	app.Send()
	wantBodies(t, waiting.Result().Verdict().Comments, "Before logging out.")
}

func TestTheMenuRaisesAnotherSessionsWindow(t *testing.T) {
	t.Parallel()
	desktop := harness.NewDesktop(t)
	world := harness.Private(t, desktop.Env()...)
	inFront := func(title string) {
		t.Helper()
		harness.Until(t, title+" to be the active window", func() bool {
			active, _ := desktop.TryXdotool("getactivewindow", "getwindowname") // It fails while none is.
			return strings.HasPrefix(active, title)
		})
	}
	other := world.ProjectAt(world.Project().Dir, "checkout")
	other.Open(harness.Serve(t, harness.Pages{"/": "<title>Checkout</title>"}).URL + "/")
	inFront("Checkout")
	otherWindow := desktop.Xdotool("getactivewindow")
	app := world.Open(ordersPage)
	raiseOther := func() {
		t.Helper()
		inFront("Orders")
		app.Tab.Press("More")
		app.Tab.Press(otherSessionButton(t, app.Tab, "checkout").Name)
		inFront("Checkout")
		app.Tab.Lacks("dialog", "More")
	}

	raiseOther()
	desktop.Xdotool("windowminimize", "--sync", otherWindow)
	raiseOther()
}

func TestAPhoneInARealWindowIsPhotographedWithoutTheSpaceBesideIt(t *testing.T) {
	t.Parallel()
	app := harness.Private(t, harness.NewDesktop(t).Env()...).Open(touchCards("gray"))
	barChoose(app.Tab, "Dark")
	barChoose(app.Tab, "Phone")
	app.Tab.WaitFor(onPhone + "&& first.getBoundingClientRect().top > 180") // The bar has its size.
	comment := app.Pictured(app.Pin("#first", "Leave this."))
	wantSame(t, "the viewport's width", harness.ReadPNG(t, comment.Screenshot).Bounds().Dx(), 390)
	wantSame(t, "the element's colour", harness.RGB(harness.ReadPNG(t, comment.Pin.Screenshot), 70, 80), [3]int{0, 128, 0})
	app.Submit()
	app.OK("ready")
	wantSame(t, "changed", firstAfter(app).Changed, false)
}
