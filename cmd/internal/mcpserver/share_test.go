package mcpserver

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	shots "gloss/browser/picture"
	"gloss/httpapi"
	"gloss/sessions"
)

// patch is a grey rectangle on a white page.
type patch struct {
	area image.Rectangle
	grey uint8
}

var button, link = image.Rect(100, 100, 200, 130), image.Rect(100, 300, 200, 330)

// writeWindow stores a picture as a pick does.
func writeWindow(t *testing.T, patches []patch, outlined ...image.Rectangle) string {
	t.Helper()
	pixels := image.NewRGBA(image.Rect(0, 0, 1280, 800))
	for _, p := range slices.Concat([]patch{{pixels.Rect, 255}, {image.Rect(0, 0, 1280, 44), 0x2e}, {image.Rect(0, 0, 1280, 43), 0x11}, {button, 100}, {link, 100}}, patches) {
		draw.Draw(pixels, p.area, image.NewUniform(color.Gray{Y: p.grey}), image.Point{}, draw.Src)
	}
	var data bytes.Buffer
	must(t, png.Encode(&data, pixels))
	capture, err := shots.DecodeScaled(data.Bytes(), 1)
	must(t, err)
	var boxes []shots.Box
	for _, r := range outlined {
		boxes = append(boxes, shots.Box{X: float64(r.Min.X), Y: float64(r.Min.Y), Width: float64(r.Dx()), Height: float64(r.Dy())})
	}
	marked, err := png.Decode(bytes.NewReader(capture.Outlined(boxes...)))
	must(t, err)
	return writeImage(t, marked)
}

func TestOnlyPicturesOfTheSameViewAreShared(t *testing.T) {
	element, first := writePicture(t, 100, 30), writeWindow(t, nil, button)
	menu := image.Rect(400, 200, 500, 400)
	for name, c := range map[string]struct {
		patches  []patch
		outlined image.Rectangle
		shared   bool
	}{
		"another element":          {nil, link, true},
		"the same element":         {nil, button, true},
		"one as wide as the page":  {nil, image.Rect(0, 500, 1280, 600), true},
		"the bar's count":          {[]patch{{image.Rect(1000, 10, 1020, 34), 255}}, link, true},
		"a hovered element":        {[]patch{{link, 30}}, link, true},
		"a hovered row":            {[]patch{{image.Rect(200, 290, 900, 340), 245}}, link, true},
		"an open menu":             {[]patch{{menu, 200}}, link, false},
		"an open menu, pinned":     {[]patch{{menu, 100}}, menu, false},
		"a faint panel":            {[]patch{{image.Rect(400, 500, 500, 600), 248}}, link, false},
		"scrolled by a pixel":      {[]patch{{image.Rect(100, 99, 200, 100), 100}, {image.Rect(100, 599, 200, 600), 100}}, link, false},
		"other words in the label": {[]patch{{image.Rect(120, 310, 122, 322), 255}}, link, false},
	} {
		second := writeWindow(t, c.patches, c.outlined)
		pictures := picturesOf(sessions.Verdict{Comments: []sessions.VerdictComment{pin("c1", element, first), pin("c2", element, second)}})
		if shared := len(pictures) == 3; shared != c.shared {
			t.Errorf("%s: shared is %v", name, shared)
		}
	}
}

func TestADrawingComesFirstAndIsSharedWithNoOtherComment(t *testing.T) {
	element := writePicture(t, 100, 30)
	drawn := pin("c2", element, writeWindow(t, nil, link))
	drawn.Drawing = writeWindow(t, nil, link)
	first := picturesOf(sessions.Verdict{Comments: []sessions.VerdictComment{pin("c1", element, writeWindow(t, nil, button)), drawn}})[0]
	if first.path != drawn.Drawing || first.optional || first.hasLabels() {
		t.Errorf("the first picture is %+v", first)
	}
}

func TestADifferentPageStateIsNotMistakenForAHoverOrTheBar(t *testing.T) {
	element, card, status := writePicture(t, 100, 30), image.Rect(400, 200, 900, 500), image.Rect(450, 250, 750, 370)
	header, words := image.Rect(0, 0, 1280, 44), image.Rect(20, 10, 120, 30)
	for name, c := range map[string]struct{ before, after []patch }{
		"a block in a pinned card":           {[]patch{{status, 60}}, []patch{{status, 160}}},
		"a header, with the bar folded":      {[]patch{{header, 255}}, []patch{{header, 255}, {words, 0}}},
		"a dark header, with the bar folded": {[]patch{{header, 0x11}}, []patch{{header, 0x11}, {words, 255}}},
	} {
		comments := []sessions.VerdictComment{pin("c1", element, writeWindow(t, c.before, card)), pin("c2", element, writeWindow(t, c.after, link))}
		if got := len(picturesOf(sessions.Verdict{Comments: comments})); got != 4 {
			t.Errorf("%s: got %d pictures, want two crops and two windows", name, got)
		}
	}
}

func TestASharedPictureHasEveryOutlineAndBelongsToEachComment(t *testing.T) {
	element, third := writePicture(t, 100, 30), image.Rect(600, 600, 700, 630)
	several := pin("c2", element, writeWindow(t, nil, link, third))
	several.Also = []sessions.Target{{}}
	rs := newResults()
	content := rs.start(verdictReport(sessions.Verdict{Comments: []sessions.VerdictComment{pin("c1", element, writeWindow(t, nil, button)), several}}))
	const caption = "c1, c2: the window as the reviewer saw it. Each outline is labelled with its comment's id"
	if got := outline(t, content); len(got) != 7 || got[5] != caption {
		t.Fatalf("got %q", got[1:])
	}
	sent, err := png.Decode(bytes.NewReader(content[6].(*mcp.ImageContent).Data))
	must(t, err)
	for _, box := range []image.Rectangle{button, link, third} {
		for what, p := range map[string]image.Point{"outline": box.Max.Add(image.Pt(4, 4)), "label": box.Min.Sub(image.Pt(4, 15))} {
			if color.RGBAModel.Convert(sent.At(p.X, p.Y)) != shots.OutlineColour {
				t.Errorf("%v has no %s", box, what)
			}
		}
	}
	for _, only := range [][]string{{"c2"}, {"c1", "c2"}} {
		if got := everyPart(t, rs, only...); strings.Count(strings.Join(got, "\n"), caption) != 1 {
			t.Errorf("for %q, got %.60q", only, got)
		}
	}
}

func TestALookSendsAPageOnceForItsGeneralComments(t *testing.T) {
	after := sessions.StateAfter{Found: true, Screenshot: writeWindow(t, nil)}
	got := outline(t, newResults().start(lookReport(httpapi.LookResult{
		Comments: []httpapi.LookComment{{ID: "c1", StateAfter: after}, {ID: "c2", StateAfter: after}},
		Views:    []httpapi.LookView{{Screenshot: writeWindow(t, nil)}},
	})))
	if want := []string{"c1, c2, views[0]: as it is now", "png 1280x800"}; !slices.Equal(got[1:], want) {
		t.Errorf("got %q", got[1:])
	}
}
