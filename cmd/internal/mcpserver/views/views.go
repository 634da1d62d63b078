// Package views finds out which stored pictures show the same view, and draws their outlines on one of them. It compares only
// pixels, because one address has many views: scrolled, with a menu open, or with other data.
package views

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"gloss/browser/picture"
)

// Differences between two pixels, in levels of one channel.
const (
	rounding   = 2  // two paints of one gradient differ by this much
	faint      = 16 // the tint of a hovered row, or the smoothing of a repainted curve
	weakEdge   = 8
	strongEdge = 64
)

const (
	// maxSpecks is how many faint differences are ignored anywhere.
	maxSpecks = 24
	// maxNewEdges is how many edge pixels a hover may add, such as the ends of an underline. A changed digit adds more than this.
	maxNewEdges = 8
	// hoverReach is how far above and below an outline the tint of its row or card may reach, in pixels.
	hoverReach = 32
	// maxLine is the thickest that an outline is drawn, in pixels.
	maxLine = 20
)

// Sizes in CSS pixels.
const (
	barHeight = 44
	// An outline larger than this contains more than one control, so a colour change inside it may mean that the page's state differs.
	maxControlWidth, maxControlHeight = 400, 72
)

// The colours of the bar's background and of the line under it, from bar/src/ui/style/base.css.
var barGround, barLine = color.RGBA{0x11, 0x11, 0x14, 0xff}, color.RGBA{0x2e, 0x2e, 0x36, 0xff}

// View is a picture, with the outlines that were drawn on it when it was taken.
type View struct {
	pixels *image.RGBA
	scale  float64
	Outlines
}

// Outlines holds the outlines found in one picture.
type Outlines struct {
	points []image.Point
	boxes  []image.Rectangle
}

// Read finds the outlines in a picture. elements is the maximum number of outlined elements. ok is false if the page itself seems
// to use the outline colour. scale is the picture's pixels per CSS pixel, or 0 if the picture has neither the bar nor outlines.
func Read(source image.Image, elements int, scale float64) (view View, ok bool) {
	view.pixels, view.scale = toRGBA(source), scale
	for y := range view.pixels.Rect.Dy() {
		for x := range view.pixels.Rect.Dx() {
			if view.pixels.RGBAAt(x, y) == picture.OutlineColour {
				view.points = append(view.points, image.Pt(x, y))
			}
		}
	}
	switch {
	case len(view.points) == 0:
		return view, true
	case elements > 1:
		view.boxes = connectedBoxes(view.points)
		return view, len(view.boxes) <= 2*elements // The outline of an element as wide as the window is two lines.
	}
	box := boundsOf(view.points)
	view.boxes = []image.Rectangle{box}
	inner := box.Inset(maxLine)
	return view, elements == 1 && !slices.ContainsFunc(view.points, func(p image.Point) bool { return p.In(inner) })
}

func toRGBA(source image.Image) *image.RGBA {
	if pixels, ok := source.(*image.RGBA); ok {
		return pixels
	}
	pixels := image.NewRGBA(source.Bounds())
	draw.Draw(pixels, pixels.Rect, source, pixels.Rect.Min, draw.Src)
	return pixels
}

func boundsOf(points []image.Point) (box image.Rectangle) {
	for _, p := range points {
		box = box.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
	}
	return box
}

// connectedBoxes gives the bounds of each group of points that touch.
func connectedBoxes(points []image.Point) (boxes []image.Rectangle) {
	left := map[image.Point]bool{}
	for _, p := range points {
		left[p] = true
	}
	for _, start := range points {
		var group []image.Point
		visit := func(p image.Point) {
			if left[p] {
				delete(left, p)
				group = append(group, p)
			}
		}
		visit(start)
		for i := 0; i < len(group); i++ {
			for _, step := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				visit(group[i].Add(step))
			}
		}
		if group != nil {
			boxes = append(boxes, boundsOf(group))
		}
	}
	return boxes
}

// pageTop is the first row below the bar, or 0 if the picture does not show the bar, as when it is folded.
func (v View) pageTop() int {
	top, columns := int(math.Ceil(barHeight*v.scale)), 0
	for x := range v.pixels.Rect.Dx() {
		isLine := func(y int) bool {
			pixel := v.pixels.RGBAAt(x, y)
			return difference(pixel, barLine) <= faint || pixel == picture.OutlineColour
		}
		if difference(v.pixels.RGBAAt(x, 0), barGround) < weakEdge && (isLine(top-1) || isLine(top-2)) {
			columns++
		}
	}
	if columns < v.pixels.Rect.Dx()/2 { // Half is enough, because markers and panels cover part of the bar.
		return 0
	}
	return top
}

// Same reports whether two pictures show the same thing. It ignores their outlines, and the bar, whose comment count changes. It
// also allows for hover styles, because the pointer is on an element when it is picked: inside a control's outline the colours may
// differ, but not the shapes, and the rows around the outline may be tinted.
func (v View) Same(other View) bool {
	a, b := v.pixels, other.pixels
	if a.Rect != b.Rect {
		return false
	}
	boxes := slices.Concat(v.boxes, other.boxes)
	controls := slices.DeleteFunc(slices.Clone(boxes), func(box image.Rectangle) bool {
		return float64(box.Dx()) > maxControlWidth*v.scale || float64(box.Dy()) > maxControlHeight*v.scale
	})
	covered := func(x, y int) bool {
		return a.RGBAAt(x, y) == picture.OutlineColour || b.RGBAAt(x, y) == picture.OutlineColour
	}
	isNewEdge := func(x, y, nextTo int) bool {
		inA, inB := difference(a.RGBAAt(x, y), a.RGBAAt(nextTo, y)), difference(b.RGBAAt(x, y), b.RGBAAt(nextTo, y))
		return !covered(nextTo, y) && max(inA, inB) >= strongEdge && min(inA, inB) < weakEdge
	}
	specks, newEdges := 0, 0
	for y := min(v.pageTop(), other.pageTop()); y < a.Rect.Dy(); y++ {
		nearOutline := slices.ContainsFunc(boxes, func(box image.Rectangle) bool { return y >= box.Min.Y-hoverReach && y < box.Max.Y+hoverReach })
		for x := range a.Rect.Dx() {
			switch change := difference(a.RGBAAt(x, y), b.RGBAAt(x, y)); {
			case change <= rounding || covered(x, y) || change <= faint && nearOutline:
			case change <= faint:
				specks++
			case !slices.ContainsFunc(controls, image.Pt(x, y).In):
				return false
			case isNewEdge(x, y, max(x-1, 0)) || isNewEdge(x, y, min(x+1, a.Rect.Dx()-1)):
				newEdges++
			}
		}
		if specks > maxSpecks || newEdges > maxNewEdges {
			return false
		}
	}
	return true
}

func difference(a, b color.RGBA) int {
	apart := func(p, q uint8) uint8 { return max(p, q) - min(p, q) }
	return int(max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B)))
}
