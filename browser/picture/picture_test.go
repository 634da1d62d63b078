package picture

import (
	"image"
	"image/color"
	"image/draw"
	"testing"
)

var green, white = color.RGBA{G: 160, A: 255}, color.RGBA{255, 255, 255, 255}

// capture is a 100 by 50 viewport at twice the density, with a square at 10,10 that is 20 wide.
func capture(t *testing.T, square color.RGBA) Capture {
	pixels := image.NewRGBA(image.Rect(0, 0, 200, 100))
	draw.Draw(pixels, pixels.Rect, image.NewUniform(white), image.Point{}, draw.Src)
	draw.Draw(pixels, image.Rect(20, 20, 60, 60), image.NewUniform(square), image.Point{}, draw.Src)
	c, err := Decode(Shot{PNG: encode(pixels)}, 100)
	if err != nil || c.Scale != 2 {
		t.Fatalf("scale %v, %v", c.Scale, err)
	}
	return c
}

func pixelsOf(t *testing.T, png []byte) *image.RGBA {
	pixels, err := decode(png)
	if err != nil {
		t.Fatal(err)
	}
	return pixels
}

func TestCrop(t *testing.T) {
	c, square, overhanging := capture(t, green), Box{10, 10, 20, 20}, Box{90, 40, 20, 20}
	cut := pixelsOf(t, c.Crop(square))
	if cut.Rect.Size() != image.Pt(40, 40) || cut.RGBAAt(0, 0) != green || cut.RGBAAt(39, 39) != green {
		t.Errorf("the crop is %v, with corners %v and %v", cut.Rect, cut.RGBAAt(0, 0), cut.RGBAAt(39, 39))
	}
	if !Covers(c.Crop(square), square, 2) || Covers(c.Crop(overhanging), overhanging, 2) {
		t.Error("only the square is whole")
	}
	if c.Crop(Box{1e300, 0, 5, 5}) != nil {
		t.Error("a box out of sight has a picture")
	}
}

func TestAPinchedShotIsCutWhereTheBoxShows(t *testing.T) {
	plain := capture(t, green)
	pinched, err := Decode(Shot{encode(plain.pixels), Pinch{X: 30, Y: 15, Zoom: 2}}, 100)
	if err != nil || pinched.Scale != 4 {
		t.Fatalf("scale %v, %v", pinched.Scale, err)
	}
	if !Same(pinched.Crop(Box{35, 20, 10, 10}), plain.Crop(Box{10, 10, 20, 20})) {
		t.Error("the crop is not the square")
	}
}

func TestTheOutlineGoesAroundTheBoxAndLeavesTheCaptureAlone(t *testing.T) {
	c := capture(t, green)
	marked := pixelsOf(t, c.Outlined(Box{10, 10, 20, 20}))
	for x, want := range map[int]color.RGBA{9: white, 10: OutlineColour, 13: OutlineColour, 14: white, 20: green, 59: green, 65: white, 66: OutlineColour} {
		if got := marked.RGBAAt(x, 40); got != want {
			t.Errorf("at %d: %v, want %v", x, got, want)
		}
	}
	if c.pixels.RGBAAt(13, 40) != white {
		t.Error("the capture itself was drawn on")
	}
	atEdge := pixelsOf(t, c.Outlined(Box{0, 0, 50, 50}))
	if left, right := atEdge.RGBAAt(0, 40), atEdge.RGBAAt(106, 40); left != white || right != OutlineColour {
		t.Errorf("a box at the left edge has %v on that edge, and %v to its right", left, right)
	}
}

func TestSame(t *testing.T) {
	box := Box{0, 0, 50, 50}
	original := capture(t, green).Crop(box)
	withPixel := func(colour color.Color) []byte {
		shot := capture(t, green)
		shot.pixels.Set(30, 30, colour)
		return shot.Crop(box)
	}
	for name, row := range map[string]struct {
		other []byte
		same  bool
	}{
		"rounding":     {capture(t, color.RGBA{G: 161, A: 255}).Crop(box), true},
		"a new colour": {capture(t, color.RGBA{G: 165, A: 255}).Crop(box), false},
		"a new size":   {capture(t, green).Crop(Box{0, 0, 51, 50}), false},
		"a speck":      {withPixel(color.RGBA{G: 170, A: 255}), true},
		"a full stop":  {withPixel(color.Black), false},
		"no picture":   {nil, false},
	} {
		if Same(original, row.other) != row.same {
			t.Errorf("%s: want same = %v", name, row.same)
		}
	}
}

func TestAShotOfADeviceIsCutToItsScreen(t *testing.T) {
	const screenWidth, screenHeight = 100, 200 // CSS pixels, at half a picture pixel each
	for window, want := range map[int]int{120: 50, 50: 50, 40: 40} {
		shot, err := OnScreen(Shot{PNG: encode(image.NewRGBA(image.Rect(0, 0, window, 100)))}, screenWidth, screenHeight)
		if err != nil {
			t.Fatal(err)
		}
		capture, err := Decode(shot, screenWidth)
		if err != nil {
			t.Fatal(err)
		}
		if got := capture.pixels.Rect.Dx(); got != want || capture.Scale != 0.5 {
			t.Errorf("in a window of %d it is %d wide at a scale of %v, want %d at 0.5", window, got, capture.Scale, want)
		}
	}
}

func TestAlikeForgivesAShiftOfOnePixelAndNoMore(t *testing.T) {
	drawn := func(width int, mark image.Rectangle) []byte {
		pixels := image.NewRGBA(image.Rect(0, 0, width, 32))
		draw.Draw(pixels, pixels.Rect, image.White, image.Point{}, draw.Src)
		draw.Draw(pixels, mark, image.Black, image.Point{}, draw.Src)
		return encode(pixels)
	}
	line := image.Rect(0, 7, 30, 8)
	for name, c := range map[string]struct {
		other []byte
		want  bool
	}{
		"a line one pixel lower": {drawn(40, line.Add(image.Pt(0, 1))), true},
		"one pixel wider":        {drawn(41, line), true},
		"a thicker line":         {drawn(40, image.Rect(0, 4, 30, 8)), false},
		"much wider":             {drawn(48, line), false},
		"no picture":             {nil, false},
	} {
		if got := Alike(drawn(40, line), c.other); got != c.want {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestBoxesAreAlignedIfWholeDevicePixelsApart(t *testing.T) {
	box := Box{X: 10.25, Y: 20, Width: 100.5, Height: 30}
	for name, c := range map[string]struct {
		other Box
		scale float64
		want  bool
	}{
		"moved by whole pixels":             {Box{X: 7.25, Y: 64, Width: 100.5, Height: 30}, 1, true},
		"moved by half a pixel":             {Box{X: 10.75, Y: 20, Width: 100.5, Height: 30}, 1, false},
		"the same on a dense screen":        {Box{X: 10.75, Y: 20, Width: 100.5, Height: 30}, 2, true},
		"moved by a whole pixel, zoomed in": {Box{X: 10.25, Y: 21, Width: 100.5, Height: 30}, 1.1, false},
		"a little wider":                    {Box{X: 10.25, Y: 20, Width: 100.9, Height: 30}, 1, false},
	} {
		if got := Aligned(box, c.other, c.scale); got != c.want {
			t.Errorf("%s: %v", name, got)
		}
	}
}
