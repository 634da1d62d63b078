package mcpserver

// Scaling pictures for a model, where each pixel costs tokens.

import (
	"bytes"
	"fmt"
	"image"
	_ "image/gif" // a kind that the reviewer may paste
	"image/jpeg"
	"image/png"
	"math"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // likewise

	"gloss/cmd/internal/mcpserver/views"
)

const (
	// A model scales down a picture that is larger than these.
	longestSide = 1568
	mostPixels  = 1500 * pixelsPerToken
	// leastPixels is the minimum that a picture is shrunk to: about 730 by 460, at which ordinary text can still be
	// read.
	leastPixels = 450 * pixelsPerToken
	// cheapPixels is the size of an icon or a few words. A picture this small is sent at full resolution.
	cheapPixels = 40 * pixelsPerToken
	// largestDecoded limits the pixels decoded, so that a small file with huge dimensions cannot exhaust memory.
	largestDecoded = 100 << 20
)

// picture is an image file, or one slice of a tall image.
type picture struct {
	about    string // the name of the entry that it belongs to
	caption  string
	path     string
	part     image.Rectangle
	scale    float64 // at which it is sent
	optional bool    // it mostly repeats another picture, so no picture is shrunk to make room for it

	scene  *scene           // set if it may be shared with other entries
	shared []views.Labelled // the outlines of all the entries that share it
}

// measure describes a picture file at the largest useful scale, in slices if it is tall. It returns nil if the file
// cannot be read. cssWidth, unless 0, is the picture's width in CSS pixels. The extra pixels of a high-density screen
// do not help a model.
func measure(about, caption, path string, cssWidth int) (pictures []picture) {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	size, _, err := image.DecodeConfig(file)
	if err != nil || size.Width*size.Height == 0 || size.Width*size.Height > largestDecoded {
		return nil
	}
	scale := 1.0
	if cssWidth > 0 && size.Width > cssWidth+2 && size.Width*size.Height > cheapPixels { // The 2 px allow for a crop's rounding.
		scale = float64(cssWidth) / float64(size.Width)
	}
	// A whole page in one picture would be too narrow to read.
	count := 1
	if height := float64(size.Height) * scale; size.Height > 2*size.Width && height > longestSide {
		count = int(math.Ceil(height / 1000))
	}
	for i := range count {
		p := picture{about: about, caption: about + ": " + caption, path: path}
		if count > 1 {
			p.caption += fmt.Sprintf(", slice %d of %d from the top", i+1, count)
		}
		p.part = image.Rect(0, size.Height*i/count, size.Width, size.Height*(i+1)/count)
		p.scale = min(scale, longestSide/float64(max(p.part.Dx(), p.part.Dy())))
		pictures = append(pictures, p.within(mostPixels))
	}
	return pictures
}

// within returns the picture scaled down to at most this many pixels.
func (p picture) within(pixels int) picture {
	p.scale = min(p.scale, math.Sqrt(float64(pixels)/float64(p.part.Dx()*p.part.Dy())))
	return p
}

func (p picture) size() image.Point {
	scaled := func(length int) int { return max(int(float64(length)*p.scale+1e-6), 1) }
	return image.Pt(scaled(p.part.Dx()), scaled(p.part.Dy()))
}

func (p picture) cost() int { return textCost(p.caption) + p.size().X*p.size().Y/pixelsPerToken + 1 }

func costOf(pictures []picture) (total int) {
	for _, p := range pictures {
		total += p.cost()
	}
	return total
}

// choosePictures takes as many pictures as fit in room tokens, in order. It shrinks the largest ones before it leaves
// any out.
func choosePictures(pictures []picture, room int) (chosen, left []picture) {
	var optional []picture
	used := 0
	for _, p := range pictures {
		switch least := p.within(leastPixels).cost(); {
		case p.optional:
			optional = append(optional, p)
		case used+least <= room && len(chosen) < maxPictures:
			chosen, used = append(chosen, p), used+least
		default:
			left = append(left, p)
		}
	}
	for limit := mostPixels; costOf(chosen) > room; {
		limit = max(limit*9/10, leastPixels)
		for i, p := range chosen {
			chosen[i] = p.within(limit)
		}
	}
	for _, p := range optional {
		if costOf(chosen)+p.cost() <= room && len(chosen) < maxPictures {
			chosen = append(chosen, p)
		} else {
			left = append(left, p)
		}
	}
	return chosen, left
}

// content is the caption and the picture.
func (p picture) content() []mcp.Content {
	encoded, err := p.encode()
	if err != nil {
		return text(p.about + ": a picture cannot be read")
	}
	return append(text(p.caption), encoded)
}

// encode prefers PNG, which keeps text sharp, unless the PNG is large, because clients limit a result's bytes too.
func (p picture) encode() (*mcp.ImageContent, error) {
	data, err := os.ReadFile(p.path)
	if err != nil {
		return nil, err
	}
	source, format, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	size := p.size()
	heavy := 8<<10 + size.X*size.Y*2/5
	if !p.hasLabels() && size == source.Bounds().Size() && len(data) <= heavy && (format == "png" || format == "jpeg") {
		return &mcp.ImageContent{Data: data, MIMEType: "image/" + format}, nil
	}
	scaled := p.render(source)
	var out bytes.Buffer
	if err := png.Encode(&out, scaled); err == nil && out.Len() <= heavy {
		return &mcp.ImageContent{Data: out.Bytes(), MIMEType: "image/png"}, nil
	}
	out.Reset()
	err = jpeg.Encode(&out, scaled, &jpeg.Options{Quality: 80})
	return &mcp.ImageContent{Data: out.Bytes(), MIMEType: "image/jpeg"}, err
}

func (p picture) render(source image.Image) image.Image {
	if p.hasLabels() {
		return views.Draw(source, p.size(), p.shared)
	}
	scaled := image.NewRGBA(image.Rectangle{Max: p.size()})
	draw.Draw(scaled, scaled.Rect, image.White, image.Point{}, draw.Src) // JPEG has no transparency.
	draw.BiLinear.Scale(scaled, scaled.Rect, source, p.part, draw.Over, nil)
	return scaled
}
