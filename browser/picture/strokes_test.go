package picture

import (
	"image"
	"image/color"
	"testing"
)

func TestStrokesAreScaledToThePictureAndStayInsideIt(t *testing.T) {
	clean := encode(image.NewGray(image.Rect(0, 0, 200, 100)))
	square, overhanging := []int{100, 100, 200, 100, 200, 200, 100, 200}, []int{900, 400, 90000, 400, 90000, 90000, 900, 90000}
	drawn, err := WithStrokes(clean, [][]int{square, overhanging, {}, {5}, {-9, -9}}, 1000)
	if err != nil {
		t.Fatal(err)
	}
	pixels, err := decode(drawn)
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[image.Point]color.RGBA{
		{30, 30}: InkColour, {199, 99}: InkColour, {40, 30}: {255, 255, 255, 255}, {60, 30}: {A: 255},
	} {
		if got := pixels.RGBAAt(at.X, at.Y); got != want {
			t.Errorf("%v is %v, want %v", at, got, want)
		}
	}
}
