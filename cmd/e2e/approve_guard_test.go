package e2e

import (
	"testing"

	"gloss/cmd/internal/harness"
)

// coversPage defines cover, a popover over the bar in a closed shadow root, through which clicks pass.
const coversPage = `<div id=h style="height:99px;background:red"></div><dialog id=d>Open</dialog><p id=toast popover=manual>Saved</p>
	<label id=l for=bar>Label</label><script>
	const root = document.body.appendChild(document.createElement('div')).attachShadow({mode: 'closed'});
	root.innerHTML = '<p popover=manual style="inset:0;width:100vw;height:200px;margin:0;pointer-events:none">Click here';
	const cover = root.firstChild</script>`

func TestAnApproveThatCannotBeSeenNeverApproves(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, coversPage)
	app.Tab.Run(`(function raise() { cover.togglePopover(false); cover.showPopover(); requestAnimationFrame(raise) })()`)
	app.Tab.Press("Approve")
	app.Tab.Says("Not approved")
	wantSame(t, "the phase", app.State().Phase, "reviewing")
}

// The bar takes no clicks while a transition pictures it, so it has nothing to refuse.
func TestAClickUnderAViewTransitionDoesNotApprove(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, coversPage)
	app.Tab.Run(`document.head.appendChild(document.createElement('style')).textContent =
		':root{view-transition-name:none} #h{view-transition-name:h} ::view-transition{pointer-events:none}' +
		'::view-transition-group(h){animation-duration:999s;transform:none!important;width:100vw!important}';
		(window.transition = document.startViewTransition()).ready`)
	app.Tab.Press("Approve")
	app.Tab.Run("transition.skipTransition(); transition.finished")
	// A tab's requests are handled in order, so an approval would have come before this.
	app.Comment("Still here.")
	wantSame(t, "the phase", app.State().Phase, "reviewing")
}

func TestAClickThatALabelPassesOnDoesNotApprove(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, coversPage)
	tab := app.Tab
	barChord(tab, "G")
	barTabTo(t, tab, "Approve")
	tab.Run(`customElements.define('gloss-bar', class extends HTMLElement { static formAssociated = true });
		setInterval(() => { document.querySelector('gloss-bar').id = 'bar'; l.click(); window.tries = (window.tries ?? 0) + 1 }, 50)`)
	tab.WaitFor("window.tries > 20")
	// A tab's requests are handled in order, so an approval would have come before this.
	app.Comment("Still here.")
	wantSame(t, "the phase", app.State().Phase, "reviewing")
}

func TestAnHonestPageDoesNotBlockApproval(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"a modal dialog":          "d.showModal()",
		"a popover over the bar":  "cover.showPopover()",
		"toasts that keep coming": "setInterval(() => toast.togglePopover(), 150)",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			app := harness.Open(t, coversPage)
			app.Tab.Run(script)
			app.Approve()
		})
	}
}
