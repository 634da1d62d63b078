// Package picture crops, annotates and compares screenshots of a viewport.
package picture

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"
	"sync"
)

// Box is a rectangle in CSS pixels from the viewport's top left.
type Box struct{ X, Y, Width, Height float64 }

// Shot is what the browser shows of a viewport: all of it, unless the reviewer has pinched to zoom.
type Shot struct {
	PNG   []byte
	Pinch Pinch
}

// Pinch says which part of a viewport is on screen after a pinch zoom. The zero value means the whole viewport.
type Pinch struct {
	X, Y float64 // where the part starts, in CSS pixels
	Zoom float64
	// Width is the width of that part in CSS pixels. It is set for an emulated device, where Zoom is not relative to the viewport.
	Width float64
}

// Capture is a decoded [Shot].
type Capture struct {
	shot   Shot
	pixels *image.RGBA
	// Scale is the number of picture pixels per CSS pixel: the display's pixel ratio times the page zoom and the pinch zoom.
	Scale float64
}

// OutlineColour is a colour that few pages use.
var OutlineColour = color.RGBA{R: 0xff, G: 0x1f, B: 0x8f, A: 0xff}

// Decode reads a shot of a viewport that is this many CSS pixels wide.
func Decode(shot Shot, viewportWidth int) (Capture, error) {
	pixels, err := decode(shot.PNG)
	if err != nil {
		return Capture{}, err
	}
	shownWidth := cmp.Or(shot.Pinch.Width, float64(max(viewportWidth, 1))/max(shot.Pinch.Zoom, 1))
	return Capture{shot, pixels, float64(pixels.Rect.Dx()) / shownWidth}, nil
}

// DecodeScaled reads a stored picture whose [Capture.Scale] is known. Boxes are then relative to the picture's top left.
func DecodeScaled(png []byte, scale float64) (Capture, error) {
	pixels, err := decode(png)
	return Capture{Shot{PNG: png}, pixels, scale}, err
}

// OnScreen crops a screenshot of a window to an emulated device's screen, whose size is given in CSS pixels.
// The screen is as high as the window.
func OnScreen(shot Shot, width, height float64) (Shot, error) {
	size, err := png.DecodeConfig(bytes.NewReader(shot.PNG))
	if err != nil {
		return shot, err
	}
	scale := float64(size.Height) / max(height, 1)
	right := int(math.Round(width * scale))
	if shot.Pinch.Width = width; size.Width < right-1 { // The window is narrower than the screen.
		shot.Pinch.Width = float64(size.Width) / scale
	}
	if size.Width <= right+1 {
		return shot, nil
	}
	pixels, err := decode(shot.PNG)
	if err == nil {
		shot.PNG = encode(pixels.SubImage(image.Rect(0, 0, right, size.Height)))
	}
	return shot, err
}

// PNG is the whole picture.
func (c Capture) PNG() []byte { return c.shot.PNG }

// Crop is a PNG of the box, or nil if none of it is in the picture.
func (c Capture) Crop(box Box) []byte {
	area := c.area(box).Intersect(c.pixels.Rect)
	if area.Empty() {
		return nil
	}
	return encode(c.pixels.SubImage(area))
}

// Outlined is a PNG of the whole viewport with a line around each box.
func (c Capture) Outlined(boxes ...Box) []byte { return c.outlined(c.pixels.Rect, boxes...) }

// Framed returns a PNG of the outlined box with some of its surroundings, and that picture's size in CSS pixels.
// It leaves out the top inset CSS pixels, and is nil if none of the box is in the picture.
func (c Capture) Framed(box Box, inset float64) (png []byte, width, height int) {
	const margin, minWidth, minHeight = 48, 420, 240
	page := c.pixels.Rect
	page.Min.Y = min(max(c.area(Box{Y: inset}).Min.Y, 0), page.Max.Y)
	if !c.area(box).Overlaps(page) {
		return nil, 0, 0
	}
	wider, taller := max(2*margin, minWidth-box.Width), max(2*margin, minHeight-box.Height)
	frame := c.area(Box{box.X - wider/2, box.Y - taller/2, box.Width + wider, box.Height + taller})
	// At an edge of the page, move the frame inwards so that it keeps its size.
	frame = frame.Add(image.Pt(min(0, page.Max.X-frame.Max.X), min(0, page.Max.Y-frame.Max.Y)))
	frame = frame.Add(image.Pt(max(0, page.Min.X-frame.Min.X), max(0, page.Min.Y-frame.Min.Y))).Intersect(page)
	inCSS := func(pixels int) int { return int(math.Round(float64(pixels) / c.Scale)) }
	return c.outlined(frame, box), inCSS(frame.Dx()), inCSS(frame.Dy())
}

func (c Capture) outlined(part image.Rectangle, boxes ...Box) []byte {
	marked := image.NewRGBA(part)
	draw.Draw(marked, part, c.pixels, part.Min, draw.Src)
	// In CSS pixels. The gap keeps the element's own border, focus ring or outline visible.
	const gap, line = 3, 2
	width := int(math.Ceil(line * c.Scale))
	for _, box := range boxes {
		if !c.area(box).Overlaps(part) {
			continue
		}
		// A side that falls outside the picture is left out, because moving it inside would cover the element's edge.
		r := c.area(box).Inset(-width - int(math.Ceil(gap*c.Scale)))
		for _, side := range []image.Rectangle{
			image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+width), image.Rect(r.Min.X, r.Max.Y-width, r.Max.X, r.Max.Y),
			image.Rect(r.Min.X, r.Min.Y, r.Min.X+width, r.Max.Y), image.Rect(r.Max.X-width, r.Min.Y, r.Max.X, r.Max.Y),
		} {
			draw.Draw(marked, side, image.NewUniform(OutlineColour), image.Point{}, draw.Src)
		}
	}
	return encode(marked)
}

// Same reports whether two PNGs show the same thing. It ignores rounding differences in gradients and shadows, and a little
// anti-aliasing noise: a curved edge is smoothed differently when only part of it is repainted.
func Same(a, b []byte) bool {
	first, errA := decode(a)
	second, errB := decode(b)
	return errA == nil && errB == nil && samePixels(first, first.Rect, second, second.Rect)
}

// SameIn is [Same] for the crops of one box from two captures.
func (c Capture) SameIn(other Capture, box Box) bool {
	return samePixels(c.pixels, c.area(box).Intersect(c.pixels.Rect), other.pixels, other.area(box).Intersect(other.pixels.Rect))
}

func samePixels(first *image.RGBA, a image.Rectangle, second *image.RGBA, b image.Rectangle) bool {
	// rounding and speck are differences in one colour channel. maxSpecks is how many channel values may differ by more than
	// rounding.
	const rounding, speck, maxSpecks = 2, 16, 24
	if a.Empty() || a.Size() != b.Size() {
		return false
	}
	specks := 0
	for y := range a.Dy() {
		other := second.Pix[second.PixOffset(b.Min.X, b.Min.Y+y):]
		for i, value := range first.Pix[first.PixOffset(a.Min.X, a.Min.Y+y):][:4*a.Dx()] {
			if difference := max(value, other[i]) - min(value, other[i]); difference > rounding {
				if specks++; difference > speck || specks > maxSpecks {
					return false
				}
			}
		}
	}
	return true
}

// Alike is [Same] for pictures that two browsers may have drawn, which can smooth text differently and round an edge
// to the next pixel. It compares the average colours of small squares.
func Alike(a, b []byte) bool {
	// side is in pixels. tolerance is the allowed difference in a square's average for one colour channel. It is a little more than
	// the largest difference that one row of the square can cause.
	const side, tolerance = 8, 40
	first, errA := decode(a)
	second, errB := decode(b)
	if errA != nil || errB != nil {
		return false
	}
	shared := first.Rect.Intersect(second.Rect)
	if extra := first.Rect.Union(second.Rect).Size().Sub(shared.Size()); max(extra.X, extra.Y) > 1 {
		return false
	}
	for top := 0; top < shared.Dy(); top += side {
		for left := 0; left < shared.Dx(); left += side {
			var sums [4]int
			for y := top; y < min(top+side, shared.Dy()); y++ {
				one, other := first.Pix[first.PixOffset(left, y):], second.Pix[second.PixOffset(left, y):]
				for i := range 4 * min(side, shared.Dx()-left) {
					sums[i%4] += int(one[i]) - int(other[i])
				}
			}
			if max(slices.Max(sums[:]), -slices.Min(sums[:])) > tolerance*side*side {
				return false
			}
		}
	}
	return true
}

// Aligned reports whether two boxes are a whole number of device pixels apart at every edge. Otherwise the same content
// is smoothed differently in each.
func Aligned(a, b Box, scale float64) bool {
	const slack = 0.02 // Chromium lays out in 64ths of a pixel.
	return !slices.ContainsFunc([]float64{a.X - b.X, a.Y - b.Y, a.Width - b.Width, a.Height - b.Height}, func(shift float64) bool {
		return math.Abs(math.Remainder(shift*scale, 1)) > slack
	})
}

// Covers reports whether a PNG is as large as the whole of a box.
func Covers(data []byte, box Box, scale float64) bool {
	const slack = 2 // CSS pixels, for rounding
	size, err := png.DecodeConfig(bytes.NewReader(data))
	return err == nil && float64(size.Width) >= (box.Width-slack)*scale && float64(size.Height) >= (box.Height-slack)*scale
}

// area snaps the box to whole pixels as the browser does when it paints.
func (c Capture) area(box Box) image.Rectangle {
	snap := func(v float64) int { return int(math.Round(min(max(v*c.Scale, -1e6), 1e6))) }
	x, y := box.X-c.shot.Pinch.X, box.Y-c.shot.Pinch.Y
	return image.Rect(snap(x), snap(y), snap(x+box.Width), snap(y+box.Height))
}

func decode(data []byte) (*image.RGBA, error) {
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if pixels, ok := decoded.(*image.RGBA); ok {
		return pixels, nil
	}
	pixels := image.NewRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, pixels.Rect.Min, draw.Src)
	return pixels, nil
}

func encode(pixels image.Image) []byte {
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &encoderBuffers}
	if encoder.Encode(&out, pixels) != nil {
		return nil // Only an empty image cannot be written to memory.
	}
	return out.Bytes()
}

// encoderBuffers avoids allocating a compressor for each picture, which takes longer than compressing a small picture.
var encoderBuffers bufferPool

type bufferPool struct{ pool sync.Pool }

func (p *bufferPool) Get() *png.EncoderBuffer {
	buffer, _ := p.pool.Get().(*png.EncoderBuffer) // If the buffer is nil, the encoder allocates it.
	return buffer
}

func (p *bufferPool) Put(buffer *png.EncoderBuffer) { p.pool.Put(buffer) }
