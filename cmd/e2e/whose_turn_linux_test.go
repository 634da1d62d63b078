package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestAReadySessionInTheBackgroundIsAnnounced(t *testing.T) {
	t.Parallel()
	programs := t.TempDir()
	log := filepath.Join(programs, "shown")
	notifier := "#!/bin/sh\nprintf '%s|%s|%s\\n' \"$DISPLAY\" \"$3\" \"$4\" >> '" + log + "'\n"
	harness.Must(t, os.WriteFile(filepath.Join(programs, "notify-send"), []byte(notifier), 0o700))
	desktop := harness.NewDesktop(t)
	world := harness.Private(t, append(desktop.Env(), "PATH="+programs+":"+os.Getenv("PATH"))...)
	other := world.ProjectAt(world.Project().Dir, "checkout")
	other.Open(harness.Serve(t, harness.Pages{"/": "<title>Checkout</title>"}).URL + "/")
	send := func() {
		other.Comment(fmt.Sprint("For round ", other.State().Round))
		other.Submit()
	}
	inFront := func(title string) {
		harness.Until(t, title+" to be in front", func() bool {
			active, _ := desktop.TryXdotool("getactivewindow", "getwindowname")
			return strings.HasPrefix(active, title)
		})
	}
	inFront("Checkout")
	send()
	other.OK("ready", "In front.")
	send()

	app := world.Open(ordersPage)
	inFront("Orders")
	switchNotifications := func() {
		desktop.Press(app.Tab, "More")
		off := filepath.Join(world.Home, "notifications-off.json")
		_, before := os.Stat(off)
		desktop.Click(app.Tab, app.Tab.Settled("switch", "Notify when ready", 0).Centre())
		harness.Until(t, "the choice to be stored", func() bool {
			_, now := os.Stat(off)
			return (now == nil) != (before == nil)
		})
		desktop.Key("Escape")
	}
	switchNotifications()
	other.OK("ready", "Switched off.")
	label := filepath.Base(other.Dir) + " · main · checkout"
	name := "checkout is ready: " + label
	desktop.Press(app.Tab, name)
	inFront("Checkout")
	send()
	app.Tab.Lacks("button", name)

	app.Open(app.URL)
	inFront("Orders")
	switchNotifications()
	other.OK("ready", "<b>$(Done)</b>")
	var shown []byte
	harness.Until(t, "a notification", func() bool {
		shown, _ = os.ReadFile(log)
		return strings.Contains(string(shown), "Done")
	})
	wantSame(t, "the notifications", string(shown), desktop.Display+"|"+label+" is ready for review|&lt;b&gt;$(Done)&lt;/b&gt;\n")
}
