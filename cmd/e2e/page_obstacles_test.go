package e2e

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

func TestTheBarWorksPastEveryObstacle(t *testing.T) {
	t.Parallel()
	archive, err := txtar.ParseFile("testdata/obstacles.txtar")
	harness.Must(t, err)
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			t.Parallel()
			sendRoundOnObstaclePage(t, harness.Open(t, string(file.Data)))
		})
	}
	for _, policy := range []string{"sandbox", "sandbox allow-scripts"} {
		t.Run(policy, func(t *testing.T) {
			t.Parallel()
			sendRoundOnObstaclePage(t, harness.Open(t, "<p class=pin>Page", harness.Header("Content-Security-Policy", policy)))
		})
	}
}

// sendRoundOnObstaclePage writes and sends a round on a page of testdata/obstacles.txtar.
func sendRoundOnObstaclePage(t *testing.T, app *harness.Project) {
	t.Helper()
	tab := app.Tab
	tab.Run("window.setUp?.()")
	tab.FindWhen("toolbar", "Gloss", "44 px high at the top", func(bar harness.Control) bool {
		return bar.Y == 0 && bar.Height > 43.5 && bar.Height < 44.5
	})
	want := []string{"a / k?"}
	tab.Draft("")
	tab.Type(want[0]) // Key by key: these are the page's shortcuts.
	tab.Key("Enter")
	app.Stored(want[0])
	tab.Holds(harness.GeneralBox, "")
	if tab.Eval("!!(document.pin ??= document.querySelector('.pin'))") == true {
		want = append(want, "this")
		wantSame(t, "the element picked", app.Pin("document.pin", "this").Pin.Tag, "p")
	}
	wantBodies(t, app.Submit().Comments, want...)
	wantSame(t, "whether the page is intact", tab.Eval("window.intact?.() ?? true"), any(true))
}

func TestTheBarComesToThePointerOverAFullscreenCanvas(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<canvas id=c onclick="window.clicked = true"></canvas>`)
	tab := app.Tab
	tab.Run("c.requestFullscreen()")
	tab.Lacks("toolbar", "Gloss")
	tab.Hover(harness.Point{X: 400, Y: 20})
	app.Comment("Too dark.")

	// The first click hands the page back.
	tab.Click(harness.Point{X: 300, Y: 400})
	tab.Click(harness.Point{X: 300, Y: 400})
	tab.WaitFor("window.clicked && document.fullscreenElement == c")
}

func TestTypingGoesOnThroughWhateverThePageDoes(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<input id=i><dialog id=d><input id=j></dialog><script>
		addEventListener('keydown', () => window.heard = true, true)</script>`)
	tab := app.Tab
	tab.Draft("a")
	for _, interruption := range []string{
		"i.focus()", "d.showModal()", "d.remove()", "document.querySelector('gloss-bar').remove()",
		"document.execCommand('selectAll'); document.execCommand('insertText', false, 'x')",
	} {
		tab.Run(interruption)
		tab.Type("b")
	}
	tab.Compose("にほん")
	tab.ConfirmComposition("日本")
	tab.Holds(harness.GeneralBox, "abbbbb日本")
	wantSame(t, "what the page got", tab.Eval("i.value + !!window.heard"), any("false"))
	wantBodies(t, app.State().Comments)

	tab.ClickOn("#i")
	tab.Type("mine")
	tab.WaitFor("i.value == 'mine'")
}

func TestASandboxedPageCannotEditTheText(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, "<p>Page", harness.Header("Content-Security-Policy", "sandbox allow-scripts"))
	app.Tab.Draft("Mine!")
	app.Tab.Key("Backspace")
	app.Tab.Run("document.execCommand('insertText', false, ' and the page’s')")
	app.Tab.Key("Delete") // At the end of the text, it changes nothing.
	app.Tab.Run("document.execCommand('insertText', false, ' and the page’s')")
	app.Tab.Key("Enter")
	app.Stored("Mine")
}

func TestOnlyTheReviewerCanSelectAComment(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, "<p id=p>Page")
	tab := app.Tab
	app.Comment("Secret words")
	tab.Press("Comments (1)")
	words := tab.Settled("StaticText", "Secret words", 0)

	wantSame(t, "whether the page finds it", tab.Eval("find('Secret')"), any(false))
	read, _ := tab.Eval(`getSelection().collapse(p, 1), Array.from({length: 20}, () => {
		getSelection().modify('move', 'forward', 'line');
		getSelection().modify('extend', 'forward', 'lineboundary');
		return getSelection() + '';
	}).join()`).(string)
	if strings.Contains(read, "Secret") {
		t.Errorf("the page read %q", read)
	}

	y := words.Centre().Y
	tab.Drag(harness.Point{X: words.X + 1, Y: y}, harness.Point{X: words.X + words.Width, Y: y})
	tab.WaitFor("getSelection() == 'Secret words'")
}

func TestTheWheelAndEscapeInAPanelAreNotThePages(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<dialog id=d>Open</dialog><script>d.showModal();
		addEventListener('wheel', (event) => event.preventDefault(), {passive: false, capture: true})</script>`)
	tab := app.Tab
	app.Comment("First")
	tab.Draft("")
	tab.Insert(strings.Repeat("A long one\n", 80))
	tab.Key("Enter")
	tab.Press("Comments (2)")
	first := tab.Settled("StaticText", "First", 0)
	tab.Wheel(first.Centre(), 0, 20)
	tab.FindWhen("StaticText", "First", "scrolled", func(now harness.Control) bool { return now.Y < first.Y })

	tab.Key("Escape")
	tab.Lacks("StaticText", "First")
	wantSame(t, "whether the page's dialog is open", tab.Eval("d.open"), any(true))
}

func TestTabGoesThroughTheBarUnheard(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<button id=b>Page</button><script>b.focus()</script>`)
	tab := app.Tab
	tab.Run("for (const type of ['blur', 'focusout', 'focusin']) addEventListener(type, () => window.heard = type, true)")
	stops := [][2]string{{"button", "Interact"}, {"button", "Select"}, {"textbox", harness.GeneralBox}, {"button", "Add"}}
	for _, stop := range stops {
		tab.Key("Tab")
		barFocusOn(tab, stop[0], stop[1])
	}
	for i := len(stops) - 2; i >= 0; i-- {
		tab.Key("Tab", browsertest.Shift)
		barFocusOn(tab, stops[i][0], stops[i][1])
	}
	wantSame(t, "what the page heard", tab.Eval("window.heard"), nil)
}

func TestABoxReachedByTabIsOutOfThePagesReach(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<script>heard = ''; addEventListener('keypress', ({key}) => heard += key, true)</script>`)
	tab := app.Tab
	tab.Press("Interact")
	tab.Key("Tab")
	tab.Key("Tab")
	barFocusOn(tab, "textbox", harness.GeneralBox)
	tab.Run("document.execCommand('insertText', false, 'forged')")
	tab.Type("Mine")
	tab.Key("Enter")
	app.Stored("Mine")
	wantSame(t, "what the page heard", tab.Eval("heard"), any(""))
}
