package mcpserver

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gloss/httpapi"
	"gloss/sessions"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeImage(t *testing.T, pixels image.Image) string {
	t.Helper()
	var data bytes.Buffer
	must(t, png.Encode(&data, pixels))
	path := filepath.Join(t.TempDir(), "picture.png")
	must(t, os.WriteFile(path, data.Bytes(), 0o600))
	return path
}

func writePicture(t *testing.T, width, height int) string {
	return writeImage(t, image.NewGray(image.Rect(0, 0, width, height)))
}

// outline lists each text and each image's size, after checking that together they fit the budget.
func outline(t *testing.T, content []mcp.Content) (parts []string) {
	t.Helper()
	tokens := 0
	for _, part := range content {
		switch part := part.(type) {
		case *mcp.TextContent:
			parts, tokens = append(parts, part.Text), tokens+len(part.Text)/3
		case *mcp.ImageContent:
			size, format, err := image.DecodeConfig(bytes.NewReader(part.Data))
			if err != nil || part.MIMEType != "image/"+format {
				t.Errorf("a %s is sent as %s (%v)", format, part.MIMEType, err)
			}
			parts, tokens = append(parts, fmt.Sprintf("%s %dx%d", format, size.Width, size.Height)), tokens+size.Width*size.Height/750
		}
	}
	if tokens > 10000 {
		t.Errorf("a result costs %d tokens", tokens)
	}
	return parts
}

func newResults() *results { return &results{kept: map[int]result{}} }

func pin(id, element, window string) sessions.VerdictComment {
	target := sessions.Target{Screenshot: element, Box: sessions.Box{Width: 100, Height: 20}, Viewport: sessions.Size{Width: 1280, Height: 800}}
	return sessions.VerdictComment{ID: id, Body: "About " + id, Target: &target, Attachments: sessions.Attachments{Screenshot: window}}
}

func TestPicturesAreRankedAndScaledToCSSPixels(t *testing.T) {
	photo := image.NewGray(image.Rect(0, 0, 300, 200))
	_, _ = rand.NewChaCha8([32]byte{}).Read(photo.Pix) // It never fails.
	window := writePicture(t, 2560, 1600)
	general := sessions.VerdictComment{ID: "c2", Attachments: sessions.Attachments{
		Screenshot: window, View: &sessions.View{Width: 1280}, Images: []string{writeImage(t, photo), filepath.Join(t.TempDir(), "deleted")},
	}}
	got := outline(t, newResults().start(verdictReport(sessions.Verdict{
		Comments: []sessions.VerdictComment{pin("c1", writePicture(t, 200, 400), window), general},
	})))
	want := []string{
		"c2: a picture that the reviewer pasted", "jpeg 300x200",
		"c1: the pinned element", "png 100x200",
		"c2, c1: the window as the reviewer saw it", "png 1280x800",
	}
	if !slices.Equal(got[1:], want) {
		t.Errorf("got  %q\nwant %q", got[1:], want)
	}
}

func TestTheWantedPictureFollowsItsElement(t *testing.T) {
	comment := pin("c1", writePicture(t, 100, 20), "")
	comment.Target.WantedScreenshot = writePicture(t, 420, 240)
	got := outline(t, newResults().start(verdictReport(sessions.Verdict{Comments: []sessions.VerdictComment{comment}})))
	want := []string{"c1: the pinned element", "png 100x20", "c1: the result that the reviewer wants, outlined", "png 420x240"}
	if !slices.Equal(got[1:], want) {
		t.Errorf("got  %q\nwant %q", got[1:], want)
	}
}

func TestLargePicturesShrinkBeforeAnyIsLeftOut(t *testing.T) {
	large := measure("c1", "", writePicture(t, 3000, 2000), 0)
	for count, want := range map[int]int{1: 1, 12: 12, 30: maxPictures} {
		chosen, left := choosePictures(slices.Repeat(large, count), resultBudget)
		if len(chosen) != want || len(left) != count-want || costOf(chosen) > resultBudget || chosen[0].size().X < 700 {
			t.Errorf("of %d, %d are chosen at %v for %d tokens", count, len(chosen), chosen[0].size(), costOf(chosen))
		}
	}
}

func TestAWholePageComesInSlices(t *testing.T) {
	view := httpapi.LookView{Viewport: sessions.Size{Width: 390}, Screenshot: writePicture(t, 390, 3000)}
	got := outline(t, newResults().start(lookReport(httpapi.LookResult{Views: []httpapi.LookView{view}})))
	if len(got) != 7 || got[5] != "views[0]: as it is now, slice 3 of 3 from the top" || got[6] != "png 390x1000" {
		t.Errorf("got %q", got)
	}
}
