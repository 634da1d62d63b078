package harness

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Desktop is an X display of a test's own, where windows are real and so are the mouse and keyboard.
type Desktop struct {
	Display string

	t    T
	stop func()
}

// NewDisplay starts a display with no window manager.
func NewDisplay(t T) *Desktop {
	t.Helper()
	d := &Desktop{t: t}
	numberReader, numberWriter, err := os.Pipe()
	Must(t, err)
	defer numberReader.Close()
	d.stop = d.startProgram(numberWriter, "Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset")
	numberWriter.Close()
	Must(t, numberReader.SetReadDeadline(time.Now().Add(time.Minute)))
	number, err := bufio.NewReader(numberReader).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	d.Display = ":" + strings.TrimSpace(number)
	return d
}

// NewDesktop starts a display and a window manager.
func NewDesktop(t T) *Desktop {
	t.Helper()
	d := NewDisplay(t)
	d.requireProgram("xdotool")
	d.startProgram(nil, "openbox", "--sm-disable")
	Eventually(t, "the window manager", func() error {
		_, err := d.TryXdotool("get_num_desktops")
		return err
	})
	return d
}

func (d *Desktop) requireProgram(program string) {
	d.t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		d.t.Fatalf("real windows need %s: install the packages xvfb, openbox and xdotool", program)
	}
}

// startProgram runs a program until stop is called or the test ends.
func (d *Desktop) startProgram(stdout *os.File, program string, args ...string) (stop func()) {
	d.t.Helper()
	d.requireProgram(program)
	script := exec.Command("sh", append([]string{"-c", `"$0" "$@" 2>/dev/null & read -r _; kill $! 2>/dev/null; wait`, program}, args...)...)
	script.Env = append(os.Environ(), d.Env()...)
	if stdout != nil {
		script.Stdout = stdout
	}
	release, err := startCleanupScript(script)
	Must(d.t, err)
	stop = sync.OnceFunc(func() { Must(d.t, release()) })
	d.t.Cleanup(stop)
	return stop
}

// Env makes Gloss open its windows here: pass it to [Private].
func (d *Desktop) Env() []string { return []string{"DISPLAY=" + d.Display, "GLOSS_HEADLESS="} }

// Stop takes the display away, as logging out does.
func (d *Desktop) Stop() { d.stop() }

// TryXdotool runs xdotool on this display, and returns what it printed.
func (d *Desktop) TryXdotool(args ...string) (string, error) {
	xdotool := exec.Command("xdotool", args...)
	xdotool.Env = append(os.Environ(), d.Env()...)
	output, err := xdotool.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", xdotool, err, output)
	}
	return strings.TrimSpace(string(output)), nil
}

// Xdotool is TryXdotool for a command that must succeed.
func (d *Desktop) Xdotool(args ...string) string {
	d.t.Helper()
	output, err := d.TryXdotool(args...)
	Must(d.t, err)
	return output
}

// Windows lists the ids of the visible windows whose title matches a regular expression.
func (d *Desktop) Windows(title string) (ids []string) {
	d.t.Helper()
	Eventually(d.t, "a list of the windows", func() error {
		// The search fails when there are none, and also, with an X error, when any window closes during it.
		output, err := d.TryXdotool("search", "--onlyvisible", "--name", title)
		if err != nil && strings.Contains(err.Error(), "X Error") {
			return err
		}
		ids = strings.Fields(output)
		return nil
	})
	return ids
}

// Window waits until exactly one visible window has a matching title, and returns its id.
func (d *Desktop) Window(title string) string {
	d.t.Helper()
	var ids []string
	Until(d.t, "one window named "+title, func() bool {
		ids = d.Windows(title)
		return len(ids) == 1
	})
	return ids[0]
}

// Hover moves the real pointer to a point in a tab's viewport.
func (d *Desktop) Hover(tab *Tab, at Point) {
	d.t.Helper()
	var origin Point
	tab.EvalInto(`(border => ({x: screenX + border, y: screenY + outerHeight - innerHeight - border}))((outerWidth - innerWidth) / 2)`, &origin)
	x, y := int(origin.X+at.X), strconv.Itoa(int(origin.Y+at.Y))
	d.Xdotool("mousemove", strconv.Itoa(x-1), y, "mousemove", strconv.Itoa(x), y)
}

// Click clicks the real mouse at a point in a tab's viewport.
func (d *Desktop) Click(tab *Tab, at Point) {
	d.t.Helper()
	d.Hover(tab, at)
	d.Xdotool("click", "1")
}

// Press is [Tab.Press] with the real mouse.
func (d *Desktop) Press(tab *Tab, name string) {
	d.t.Helper()
	d.Hover(tab, tab.Settled("button", name, 0).Centre())
	dwellIfApproving(name)
	d.Xdotool("click", "1")
}

// Type types on the real keyboard.
func (d *Desktop) Type(text string) {
	d.t.Helper()
	d.Xdotool("type", "--", text)
}

// Key presses a key on the real keyboard, named as X does: "Return", "ctrl+w".
func (d *Desktop) Key(key string) {
	d.t.Helper()
	d.Xdotool("key", key)
}
