package picture

import (
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/vector"
)

// InkColour is the colour of the reviewer's strokes. The bar uses the same colour.
var InkColour = color.RGBA{R: 0xf0, G: 0x2d, B: 0x1a, A: 0xff}

// WithStrokes draws filled outlines on a PNG. Each outline is a list of alternating x and y
// values, in units where the picture's width is width.
func WithStrokes(png []byte, strokes [][]int, width int) ([]byte, error) {
	pixels, err := decode(png)
	if err != nil {
		return nil, err
	}
	scale := float64(pixels.Rect.Dx()) / float64(width)
	rim := 1 + pixels.Rect.Dx()/2000
	for _, stroke := range strokes {
		mask := maskOf(stroke, scale, pixels.Rect)
		fill := func(colour color.Color, offset image.Point) {
			draw.DrawMask(pixels, mask.Rect.Add(offset), image.NewUniform(colour), image.Point{}, mask, mask.Rect.Min, draw.Over)
		}
		// A white rim keeps a stroke visible on a background of the same colour.
		for _, offset := range []image.Point{{X: -rim}, {X: rim}, {Y: -rim}, {Y: rim}} {
			fill(color.White, offset)
		}
		fill(InkColour, image.Point{})
	}
	return encode(pixels), nil
}

// maskOf returns a mask of an outline's interior, cropped to its bounds. A point outside the picture is moved to the edge.
func maskOf(outline []int, scale float64, picture image.Rectangle) *image.Alpha {
	var points [][2]float32
	var bounds image.Rectangle
	for i := 0; i+1 < len(outline); i += 2 {
		x := min(max(float64(outline[i])*scale, 0), float64(picture.Dx()))
		y := min(max(float64(outline[i+1])*scale, 0), float64(picture.Dy()))
		points = append(points, [2]float32{float32(x), float32(y)})
		bounds = bounds.Union(image.Rect(int(x), int(y), int(x)+2, int(y)+2))
	}
	mask := image.NewAlpha(bounds)
	if len(points) == 0 {
		return mask
	}
	path := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	left, top := float32(bounds.Min.X), float32(bounds.Min.Y)
	path.MoveTo(points[0][0]-left, points[0][1]-top)
	for _, point := range points[1:] {
		path.LineTo(point[0]-left, point[1]-top)
	}
	path.ClosePath()
	path.Draw(mask, bounds, image.Opaque, image.Point{})
	return mask
}
