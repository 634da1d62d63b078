package picture

import (
	"math"
	"testing"
)

func TestOnlyAVeryLargePictureShrinks(t *testing.T) {
	for _, c := range []struct{ width, height, want float64 }{
		{1280, 800, 1280}, {3840, 2160, 3840}, {1920, 8000, 1920}, {0, 0, 0},
		{7680, 4320, 3840}, {7680, 4232, 3840}, {5120, 2880, 3840}, {4000, 8000, 2828},
	} {
		if got := math.Round(c.width * Shrink(c.width, c.height)); got != c.want {
			t.Errorf("%g × %g becomes %g wide, want %g", c.width, c.height, got, c.want)
		}
	}
}
