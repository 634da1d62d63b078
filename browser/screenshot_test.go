//go:build !nobrowser

package browser

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"testing"

	"github.com/go-rod/rod/lib/proto"
)

func TestAVeryWideViewportIsScaledDownAndShowsTheLatestChange(t *testing.T) {
	t.Parallel()
	f := open(t, responses{"/": "<body>"})
	f.context.Emulate(Emulation{Screen: Screen{Width: 7680, Height: 400}})
	for _, red := range []uint32{10, 120, 250} {
		f.must(f.tab.session.Call(f.ctx, proto.RuntimeEvaluate{Expression: fmt.Sprintf("document.body.style.background = 'rgb(%d 0 0)'", red)}, nil))
		shot, err := f.tab.Capture(f.ctx)
		f.must(err)
		pixels, err := png.Decode(bytes.NewReader(shot.PNG))
		f.must(err)
		if got, _, _, _ := pixels.At(3800, 190).RGBA(); pixels.Bounds().Size() != image.Pt(3840, 200) || got>>8 != red {
			t.Errorf("got %v with red %d, want 3840 × 200 with red %d", pixels.Bounds().Size(), got>>8, red)
		}
	}
}
