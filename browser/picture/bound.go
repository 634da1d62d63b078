package picture

import "math"

// The limits on a picture that Gloss takes, in its own pixels. A 4K screen fits, and so does a long page 1920 px wide.
const (
	maxWidth  = 3840
	maxPixels = 16_000_000
)

// Bound returns the maximum size for a picture of the given size in pixels. A larger picture is scaled down to fit. The result
// depends on the height only for a very tall picture, so that a window and its copy, which has no bar, get the same scale.
func Bound(width, height float64) (maxW, maxH int) {
	shape := max(height, 1) / max(width, 1)
	maxW = int(min(maxWidth, math.Sqrt(maxPixels/shape)))
	return maxW, maxPixels / max(maxW, 1)
}

// Shrink is the factor, 1 at most, that brings a picture of this many pixels within [Bound].
func Shrink(width, height float64) float64 {
	maxW, _ := Bound(width, height)
	return min(1, float64(maxW)/max(width, 1))
}
