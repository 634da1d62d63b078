package pagecopy

// Real input for a copy.

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/internal/lazyregexp"
)

// Hover moves the pointer to a point, in CSS pixels from the viewport's top left.
func (c *Copy) Hover(ctx context.Context, x, y float64) error {
	// Some menus act only on a pointer that moves within them.
	return c.input(ctx,
		proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMouseMoved, X: max(x-1, 0), Y: y},
		proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMouseMoved, X: x, Y: y},
	)
}

// JumpTo is like [Copy.Hover], but sends a single mouse move. That is enough to trigger CSS :hover rules.
func (c *Copy) JumpTo(ctx context.Context, x, y float64) error {
	return c.input(ctx, proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMouseMoved, X: x, Y: y})
}

// Click moves to a point and clicks there. button defaults to "left", and clicks defaults to 1.
func (c *Copy) Click(ctx context.Context, x, y float64, button string, clicks int) error {
	if err := c.Hover(ctx, x, y); err != nil {
		return err
	}
	var events []devtools.Request
	for count := 1; count <= min(max(clicks, 1), 3); count++ {
		down := proto.InputDispatchMouseEvent{
			Type: proto.InputDispatchMouseEventTypeMousePressed, X: x, Y: y, Button: proto.InputMouseButton(cmp.Or(button, "left")), ClickCount: count,
		}
		up := down
		up.Type = proto.InputDispatchMouseEventTypeMouseReleased
		events = append(events, down, up)
	}
	return c.input(ctx, events...)
}

// Type replaces the focused field's selection with text. If the last character is printable ASCII, it is sent as a key press, for
// pages that listen for key events.
func (c *Copy) Type(ctx context.Context, text string) error {
	if text == "" {
		return c.Press(ctx, "Delete")
	}
	last, size := utf8.DecodeLastRuneInString(text)
	if last < ' ' || size > 1 {
		return c.input(ctx, proto.InputInsertText{Text: text})
	}
	if rest := text[:len(text)-1]; rest != "" {
		if err := c.input(ctx, proto.InputInsertText{Text: rest}); err != nil {
			return err
		}
	}
	return c.Press(ctx, string(last))
}

const shiftBit = 8

var (
	modifierBits = map[string]int{"Alt": 1, "Control": 2, "Meta": 4, "Shift": shiftBit}
	keyNumbers   = map[string]int{
		"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36,
		"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Insert": 45, "Delete": 46, "ContextMenu": 93,
		"F1": 112, "F2": 113, "F3": 114, "F4": 115, "F5": 116, "F6": 117, "F7": 118, "F8": 119, "F9": 120, "F10": 121, "F11": 122, "F12": 123,
	}
	keyChord = lazyregexp.New(`^((?:(?:Alt|Control|Meta|Shift)\+)*)(.+)$`)
)

// Press presses a key, named as in KeyboardEvent.key after its modifiers: "Enter", "Shift+Tab", "Control+k".
func (c *Copy) Press(ctx context.Context, chord string) error {
	parts := keyChord().FindStringSubmatch(chord)
	if parts == nil {
		return fmt.Errorf("%q is not a key", chord)
	}
	down := proto.InputDispatchKeyEvent{Type: proto.InputDispatchKeyEventTypeKeyDown, Key: parts[2], Code: parts[2]}
	for name := range strings.SplitSeq(parts[1], "+") {
		down.Modifiers |= modifierBits[name]
	}
	switch upper := strings.ToUpper(down.Key); {
	case down.Key == " " || down.Key == "Space":
		down.Key, down.Code, down.Text, down.WindowsVirtualKeyCode = " ", "Space", " ", ' '
	case down.Key == "Enter":
		down.Text, down.WindowsVirtualKeyCode = "\r", keyNumbers["Enter"]
	case utf8.RuneCountInString(down.Key) > 1:
		down.WindowsVirtualKeyCode = keyNumbers[down.Key]
	case "A" <= upper && upper <= "Z":
		down.Code, down.Text, down.WindowsVirtualKeyCode = "Key"+upper, down.Key, int(upper[0])
	case "0" <= upper && upper <= "9":
		down.Code, down.Text, down.WindowsVirtualKeyCode = "Digit"+upper, down.Key, int(upper[0])
	default:
		down.Code, down.Text = "", down.Key
	}
	if down.Modifiers&^shiftBit != 0 {
		down.Text = ""
	}
	up := down
	up.Type, up.Text = proto.InputDispatchKeyEventTypeKeyUp, ""
	return c.input(ctx, down, up)
}

func (c *Copy) input(ctx context.Context, events ...devtools.Request) error {
	c.traffic.forgetRepeats()
	c.HoldSockets(ctx)
	for _, event := range events {
		if err := c.session.Call(ctx, event, nil); err != nil {
			return err
		}
	}
	return nil
}
