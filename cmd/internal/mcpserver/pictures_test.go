package mcpserver

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gloss/sessions"
)

const png, jpeg = "\x89PNG\r\n\x1a\n", "\xff\xd8\xff"

func writePicture(t *testing.T, signature string, size int) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "picture")
	if err := os.WriteFile(path, append([]byte(signature), make([]byte, size)...), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// outline is each text, and each image's type.
func outline(content []mcp.Content) (parts []string) {
	for _, part := range content {
		switch part := part.(type) {
		case *mcp.TextContent:
			parts = append(parts, part.Text)
		case *mcp.ImageContent:
			parts = append(parts, part.MIMEType)
		}
	}
	return parts
}

func TestPicturesComeInOrderOfWorthUntilTheRoomIsUsed(t *testing.T) {
	got := outline(attach(picturesOf(sessions.Verdict{Comments: []sessions.VerdictComment{
		{
			ID: "c1", Target: &sessions.Target{Screenshot: writePicture(t, png, 10)},
			Attachments: sessions.Attachments{Screenshot: writePicture(t, png, maxPictureBytes/2)},
		},
		{ID: "c2", Target: &sessions.Target{}, Attachments: sessions.Attachments{
			Screenshot: writePicture(t, png, 10),
			Images:     []string{writePicture(t, jpeg, maxPictureBytes/2), filepath.Join(t.TempDir(), "deleted"), writePicture(t, "", 0)},
		}},
	}})))
	want := []string{
		"c2: a picture that the reviewer pasted", "image/jpeg",
		"c1: the pinned element", "image/png",
		"c2: the window as the reviewer saw it", "image/png",
		"Pictures not attached: 3. The JSON has their paths.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestOnlySoManyPicturesAreAttached(t *testing.T) {
	got := outline(attach(slices.Repeat([]picture{{"c1", writePicture(t, png, 10)}}, maxPictures+2)))
	if len(got) != 2*maxPictures+1 || got[len(got)-1] != "Pictures not attached: 2. The JSON has their paths." {
		t.Errorf("got %q", got)
	}
}
