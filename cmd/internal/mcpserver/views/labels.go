package views

import (
	"image"
	"image/color"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"gloss/browser/picture"
)

// Labelled are the outlines of one comment, with its id.
type Labelled struct {
	Label string
	Outlines
}

// HasAny reports whether there is an outline to label.
func (o Outlines) HasAny() bool { return len(o.boxes) > 0 }

// Draw returns source scaled to size, with all the outlines. The labels are drawn after scaling, so that they stay readable.
func Draw(source image.Image, size image.Point, all []Labelled) *image.RGBA {
	outlined := toRGBA(source)
	for _, one := range all {
		for _, p := range one.points {
			outlined.SetRGBA(p.X, p.Y, picture.OutlineColour)
		}
	}
	scaled := image.NewRGBA(image.Rectangle{Max: size})
	draw.BiLinear.Scale(scaled, scaled.Rect, outlined, outlined.Rect, draw.Src, nil)
	scale := func(p image.Point) image.Point { return p.Mul(size.X).Div(outlined.Rect.Dx()) }
	var boxes []image.Rectangle
	var labels []string
	for _, one := range all {
		for _, box := range one.boxes {
			boxes, labels = append(boxes, image.Rectangle{scale(box.Min), scale(box.Max)}), append(labels, one.Label)
		}
	}
	for i, box := range boxes {
		drawLabel(scaled, box, labels[i], boxes)
	}
	return scaled
}

// drawLabel puts a label against the box, at the corner where it hides the least and is not in a neighbour's box.
func drawLabel(on *image.RGBA, box image.Rectangle, label string, boxes []image.Rectangle) {
	const padding, height, baseline = 4, 18, 14
	face := inconsolata.Bold8x16
	width := font.MeasureString(face, label).Ceil() + 2*padding
	var best image.Rectangle
	least := 0
	for _, at := range []image.Point{
		{box.Min.X, box.Min.Y - height}, {box.Min.X - width, box.Min.Y}, {box.Max.X, box.Min.Y}, {box.Max.X - width, box.Min.Y - height},
		{box.Min.X, box.Max.Y}, {box.Max.X - width, box.Max.Y}, {box.Max.X - width, box.Min.Y}, box.Min,
	} {
		at = image.Pt(max(min(at.X, on.Rect.Dx()-width), 0), max(min(at.Y, on.Rect.Dy()-height), 0))
		place := image.Rectangle{at, at.Add(image.Pt(width, height))}
		hidden := detailIn(on, place, box)
		for _, other := range boxes {
			if inside := place.Intersect(other); !box.In(other) {
				hidden += 2 * inside.Dx() * inside.Dy()
			}
		}
		if best.Empty() || hidden < least {
			best, least = place, hidden
		}
	}
	draw.Draw(on, best, image.NewUniform(picture.OutlineColour), image.Point{}, draw.Src)
	drawer := font.Drawer{Dst: on, Src: image.NewUniform(color.White), Face: face, Dot: fixed.P(best.Min.X+padding, best.Min.Y+baseline)}
	drawer.DrawString(label)
}

// detailIn scores how much a label at place would hide, by counting the edge pixels there. Other outlines and labels nearby add to
// the score, because the label could seem to belong to them.
func detailIn(pixels *image.RGBA, place, own image.Rectangle) (count int) {
	const clearance, otherOutline = 4, 4
	around := place.Inset(-clearance).Intersect(pixels.Rect)
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for x := around.Min.X; x < around.Max.X; x++ {
			switch p, here := image.Pt(x, y), pixels.RGBAAt(x, y); {
			case difference(here, picture.OutlineColour) < strongEdge:
				if !p.In(own.Inset(-1)) || p.In(place) {
					count += otherOutline
				}
			case p.In(place) && x > place.Min.X && difference(here, pixels.RGBAAt(x-1, y)) > faint:
				count++
			}
		}
	}
	return count
}
