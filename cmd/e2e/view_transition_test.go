package e2e

import (
	"testing"

	"gloss/cmd/internal/harness"
)

func TestTheBarStaysStillInAViewTransition(t *testing.T) {
	t.Parallel()
	// The transition is held half way, with all that it has pictured far down the window.
	const slide = `<style>html{background:lime} @view-transition{navigation:auto} @keyframes slide{from,to{translate:0 300px}}
		::view-transition-old(*),::view-transition-new(*){animation:slide 100s}</style><a href=/next>Next</a>`
	site := harness.Serve(t, harness.Pages{"/": slide, "/next": slide})
	tab := harness.Shared(t).OpenURL(site.URL + "/").Tab
	tab.Find("toolbar", "Gloss")
	tab.Frames()
	bar := harness.RGB(tab.Screenshot(), 3, 3)

	for _, start := range []string{"document.startViewTransition(() => {})", "location = '/next'"} {
		tab.Run("document.activeViewTransition?.skipTransition()")
		tab.Run("void (" + start + ")")
		tab.WaitFor(`document.getAnimations().some((one) => one.animationName == 'slide' && one.currentTime > 100)`)
		screen := tab.Screenshot()
		wantSame(t, "the colour of the bar's corner after "+start, harness.RGB(screen, 3, 3), bar)
		if harness.RGB(screen, 3, 303) == bar {
			t.Errorf("after %s, the page's picture has the bar in it", start)
		}
	}
}
