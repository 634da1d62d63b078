package browsertest

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Point is a position in CSS pixels from the viewport's top left.
type Point struct{ X, Y float64 }

// Box is a rectangle in CSS pixels from the viewport's top left.
type Box struct{ X, Y, Width, Height float64 }

// Centre is the middle of the box.
func (b Box) Centre() Point { return Point{b.X + b.Width/2, b.Y + b.Height/2} }

// TopRight is the corner on which a pin's marker sits.
func (b Box) TopRight() Point { return Point{b.X + b.Width, b.Y} }

// TryBox measures a page's element, given as a selector or as an expression that starts with "document".
func (tab *Tab) TryBox(element string) (Box, error) {
	if !strings.HasPrefix(element, "document") {
		element = fmt.Sprintf("document.querySelector(%q)", element)
	}
	var box Box
	err := tab.TryEval(element+".getBoundingClientRect().toJSON()", &box)
	return box, err
}

// Box waits for an element, named as for TryBox, and measures it.
func (tab *Tab) Box(element string) (box Box) {
	tab.t.Helper()
	Eventually(tab.t, element, func() (err error) {
		box, err = tab.TryBox(element)
		return err
	})
	return box
}

// Hover moves the pointer to a point.
func (tab *Tab) Hover(at Point) {
	tab.t.Helper()
	tab.mouse("mouseMoved", Point{at.X - 1, at.Y}, Params{})
	tab.mouse("mouseMoved", at, Params{})
}

// Click moves to a point and clicks the left button.
func (tab *Tab) Click(at Point) {
	tab.t.Helper()
	tab.Hover(at)
	tab.MouseDown(at)
	tab.MouseUp(at)
}

// HoverWith is Hover with a key held.
func (tab *Tab) HoverWith(held Modifier, at Point) {
	tab.t.Helper()
	tab.mouse("mouseMoved", at, Params{"modifiers": held})
}

// ClickWith is Click with a key held.
func (tab *Tab) ClickWith(held Modifier, at Point) {
	tab.t.Helper()
	tab.HoverWith(held, at)
	tab.mouse("mousePressed", at, Params{"modifiers": held, "button": "left", "buttons": 1, "clickCount": 1})
	tab.mouse("mouseReleased", at, Params{"modifiers": held, "button": "left", "clickCount": 1})
}

// ClickOn clicks the middle of a page's element, named as for TryBox.
func (tab *Tab) ClickOn(element string) {
	tab.t.Helper()
	tab.Click(tab.Box(element).Centre())
}

// MouseDown presses the left button.
func (tab *Tab) MouseDown(at Point) {
	tab.t.Helper()
	tab.mouse("mousePressed", at, Params{"button": "left", "buttons": 1, "clickCount": 1})
}

// MouseUp releases the left button.
func (tab *Tab) MouseUp(at Point) {
	tab.t.Helper()
	tab.mouse("mouseReleased", at, Params{"button": "left", "clickCount": 1})
}

// Drag moves from one point to another with the left button held.
func (tab *Tab) Drag(from, to Point) {
	tab.t.Helper()
	tab.Hover(from)
	tab.MouseDown(from)
	for _, part := range []float64{0.25, 0.5, 0.75, 1} {
		at := Point{from.X + (to.X-from.X)*part, from.Y + (to.Y-from.Y)*part}
		tab.mouse("mouseMoved", at, Params{"button": "left", "buttons": 1})
	}
	tab.MouseUp(to)
}

// Wheel scrolls whatever is under a point, by pixels.
func (tab *Tab) Wheel(at Point, right, down float64) {
	tab.t.Helper()
	tab.mouse("mouseWheel", at, Params{"deltaX": right, "deltaY": down})
}

func (tab *Tab) mouse(kind string, at Point, event Params) {
	tab.t.Helper()
	event["type"], event["x"], event["y"] = kind, at.X, at.Y
	tab.Do("Input.dispatchMouseEvent", event)
}

// Modifier is a key, such as Shift, that is held down during a key press or a click.
type Modifier int

// The modifiers, as DevTools numbers them.
const (
	Alt Modifier = 1 << iota
	Ctrl
	Meta
	Shift
)

var namedKeys = map[string]int{
	"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36,
	"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Delete": 46,
}

// menuCommands are the commands that a Mac's Edit menu runs for Cmd and a key. Keys sent through DevTools never reach
// that menu.
var menuCommands = map[string]string{"a": "selectAll", "c": "copy", "x": "cut", "v": "paste", "z": "undo"}

// Key presses and releases a key, named as in KeyboardEvent.key.
func (tab *Tab) Key(key string, held ...Modifier) {
	tab.t.Helper()
	var modifiers Modifier
	for _, modifier := range held {
		modifiers |= modifier
	}
	code, number, text := describeKey(key)
	event := Params{"type": "rawKeyDown", "key": key, "code": code, "windowsVirtualKeyCode": number, "modifiers": modifiers}
	if text != "" && modifiers&^Shift == 0 {
		event["type"], event["text"] = "keyDown", text
	}
	if command := menuCommands[key]; command != "" && modifiers == Meta {
		event["commands"] = []string{command}
	}
	tab.Do("Input.dispatchKeyEvent", event)
	delete(event, "commands")
	event["type"], event["text"] = "keyUp", ""
	tab.Do("Input.dispatchKeyEvent", event)
}

// describeKey returns a key's code on a US keyboard, its legacy key number, and the text that it types.
func describeKey(key string) (code string, number int, text string) {
	first, size := utf8.DecodeRuneInString(key)
	switch upper := unicode.ToUpper(first); {
	case key == "Enter":
		return key, namedKeys[key], "\r"
	case size < len(key):
		return key, namedKeys[key], ""
	case key == " ":
		return "Space", ' ', key
	case 'A' <= upper && upper <= 'Z':
		return "Key" + string(upper), int(upper), key
	case '0' <= first && first <= '9':
		return "Digit" + key, int(first), key
	}
	return "", 0, key
}

// Type presses a key for each character. A new line is Shift+Enter.
func (tab *Tab) Type(text string) {
	tab.t.Helper()
	for _, character := range text {
		if character == '\n' {
			tab.Key("Enter", Shift)
		} else {
			tab.Key(string(character))
		}
	}
}

// Insert enters text all at once, as an input method does when it commits. It ends a composition.
func (tab *Tab) Insert(text string) {
	tab.t.Helper()
	tab.Do("Input.insertText", Params{"text": text})
}

// Compose starts or changes an input method's composition.
func (tab *Tab) Compose(text string) {
	tab.t.Helper()
	end := len(utf16.Encode([]rune(text)))
	tab.Do("Input.imeSetComposition", Params{"text": text, "selectionStart": end, "selectionEnd": end})
}

// ConfirmComposition presses Enter as a person does to accept an input method's composition.
func (tab *Tab) ConfirmComposition(text string) {
	tab.t.Helper()
	const takenByInputMethod = 229
	tab.Do("Input.dispatchKeyEvent", Params{"type": "rawKeyDown", "key": "Enter", "code": "Enter", "windowsVirtualKeyCode": takenByInputMethod})
	tab.Insert(text)
	tab.Do("Input.dispatchKeyEvent", Params{"type": "keyUp", "key": "Enter", "code": "Enter", "windowsVirtualKeyCode": namedKeys["Enter"]})
}
