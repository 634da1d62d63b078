package sessions

// Drawing is what the reviewer drew over a comment's picture.
type Drawing struct {
	Strokes []Stroke `json:"strokes"`
}

// Stroke is one line of a drawing.
type Stroke struct {
	Arrow bool `json:"arrow,omitempty"`
	// Points are x and y in turn, in CSS pixels from the picture's top left.
	Points []int `json:"points"`
}

func (d *Drawing) describe() string {
	if d == nil {
		return ""
	}
	return "See the drawing on the picture."
}
