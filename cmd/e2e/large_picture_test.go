package e2e

import (
	"testing"

	"gloss/cmd/internal/harness"
)

func TestAPictureOfAVeryLargePageIsScaledDown(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<body style="margin:0"><div style="height:5900px"></div><div style="height:100px;background:blue"></div>`)
	var look struct{ Views []struct{ Screenshot string } }
	app.Gloss("look", "/", "--width", "4000", "--full").Exits(0).Decode(&look)
	page := harness.ReadPNG(t, look.Views[0].Screenshot)
	size := page.Bounds().Size()
	wantSame(t, "its megapixels, and the colour at its end", []any{(size.X*size.Y + 500_000) / 1_000_000, harness.RGB(page, 20, size.Y-20)}, []any{16, [3]int{0, 0, 255}})
}
