package sessions

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
)

// The size of a drawing's coordinates, and its limits.
const (
	// DrawingUnits is the picture's width in a drawing's coordinates, which are the same at any density.
	DrawingUnits    = 10000
	MaxStrokes      = 50
	MaxStrokePoints = 400

	// maxCoordinate leaves room for a picture that is much higher than wide.
	maxCoordinate  = 20 * DrawingUnits
	maxPictureName = 100
)

// Drawing is what the reviewer drew over a comment's picture.
type Drawing struct {
	// Picture is the name that the "commentPicture" request returned. The file is a separate copy without strokes, so
	// the strokes still match their picture after the element is picked again.
	Picture string `json:"picture"`
	// Strokes are polygons to fill. Each is a list of alternating x and y, measured from the picture's top left.
	Strokes [][]int `json:"strokes"`
}

// UnmarshalJSON applies the size limits to a drawing from the bar.
func (d *Drawing) UnmarshalJSON(data []byte) error {
	type plain Drawing
	if err := json.Unmarshal(data, (*plain)(d)); err != nil {
		return err
	}
	d.Picture, d.Strokes = cut(d.Picture, maxPictureName), d.Strokes[:min(len(d.Strokes), MaxStrokes)]
	for i, stroke := range d.Strokes {
		d.Strokes[i] = stroke[:2*min(len(stroke)/2, MaxStrokePoints)]
		for j, coordinate := range d.Strokes[i] {
			stroke[j] = min(max(coordinate, -maxCoordinate), maxCoordinate)
		}
	}
	return nil
}

// File returns the file name of the picture with the strokes on it, or "" if there is no drawing. The name is a hash of
// the drawing, so an edit, a draft or an offer only needs to store the strokes.
func (d *Drawing) File() string {
	if d == nil {
		return ""
	}
	digest := sha256.Sum256(fmt.Append(nil, d.Picture, d.Strokes))
	return fmt.Sprintf("drawing-%x.png", digest[:8])
}

func (d *Drawing) files() []string {
	if d == nil {
		return nil
	}
	return []string{d.Picture, d.File()}
}

// continues reports whether d has all the strokes of earlier.
func (d *Drawing) continues(earlier *Drawing) bool {
	if earlier == nil {
		return true
	}
	count := len(earlier.Strokes)
	return d != nil && len(d.Strokes) >= count && slices.EqualFunc(d.Strokes[:count], earlier.Strokes, slices.Equal)
}

func (d *Drawing) describe() string {
	if d == nil {
		return ""
	}
	return "See the drawing on the picture."
}

// Drawing is nil if the reviewer drew nothing.
func (c Comment) Drawing() *Drawing {
	if c.Shown == nil {
		return nil
	}
	return c.Shown.Drawing
}
