package harness

import (
	"image"
	"image/png"
	"os"
	"slices"
	"strings"
)

// Comment adds a general comment in Tab, and waits until the bar shows it as added.
func (p *Project) Comment(text string) Comment {
	p.t.Helper()
	p.Tab.Draft(text)
	p.Tab.Key("Enter")
	comment := p.Stored(strings.TrimSpace(text))
	p.Tab.Holds(GeneralBox, "")
	return comment
}

// Pin pins a comment on a page's element, given as a selector or as an expression that starts with "document".
func (p *Project) Pin(element, text string) Comment {
	p.t.Helper()
	return p.PinAt(p.Tab.Box(element).Centre(), text)
}

// PinAt pins a comment on what is at a point. It leaves the Select tool on.
func (p *Project) PinAt(at Point, text string) Comment {
	p.t.Helper()
	p.Tab.Select()
	p.Tab.Click(at)
	return p.Describe(text)
}

// Describe fills in the box that a pick has opened, and waits until the bar shows the comment as added.
func (p *Project) Describe(text string) Comment {
	p.t.Helper()
	p.Tab.Write(PinBox, text)
	p.Tab.Key("Enter")
	comment := p.Stored(strings.TrimSpace(text))
	p.Tab.Lacks("textbox", PinBox)
	return comment
}

// Pictured waits for the picture of an unsent pin, and returns the comment with it. A picture that takes too long is
// missing at first, and the bar then takes it again.
func (p *Project) Pictured(comment Comment) Comment {
	p.t.Helper()
	p.StateWhen("the picture of "+comment.ID, func(state State) bool {
		if i := slices.IndexFunc(state.Comments, func(c Comment) bool { return c.ID == comment.ID }); i >= 0 {
			comment = state.Comments[i]
		}
		return comment.Pin.Screenshot != ""
	})
	return comment
}

// Send presses Submit, and leaves the round for an agent to collect.
func (p *Project) Send() {
	p.t.Helper()
	p.Tab.Press("Submit")
	p.Phase("submitted")
}

// Submit presses Submit, and collects the round with gloss wait.
func (p *Project) Submit() Verdict {
	p.t.Helper()
	p.Send()
	return p.Verdict()
}

// Approve presses Approve, with nothing unsent, and leaves the approval for an agent to collect.
func (p *Project) Approve() {
	p.t.Helper()
	p.Tab.Press("Approve")
	p.Phase("approved")
}

// ReadPNG reads a picture that a verdict names.
func ReadPNG(t T, path string) image.Image {
	t.Helper()
	file, err := os.Open(path)
	Must(t, err)
	defer file.Close()
	picture, err := png.Decode(file)
	Must(t, err)
	return picture
}

// RGB is the colour of one pixel.
func RGB(picture image.Image, x, y int) [3]int {
	r, g, b, _ := picture.At(x, y).RGBA()
	return [3]int{int(r >> 8), int(g >> 8), int(b >> 8)}
}
