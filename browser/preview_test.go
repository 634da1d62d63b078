//go:build !nobrowser

package browser

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/picture"
)

// preview shows one of the site's pages in a preview of 400 by 300 pixels.
func (f *fixture) preview(path string) *Preview {
	f.t.Helper()
	p, err := f.context.OpenPreview(f.ctx, PreviewOptions{Width: 400, Height: 300, Scale: 1, Dark: true, From: f.tab})
	f.must(err)
	f.must(p.Load(f.ctx, f.url+path))
	p.AwaitQuiet(f.ctx)
	return p
}

// evalIn runs a script in our world of a preview.
func (f *fixture) evalIn(p *Preview, script string) (value any) {
	f.t.Helper()
	f.must(p.Replay(f.ctx, "eval", script, &value))
	return value
}

func (f *fixture) decode(shot picture.Shot, err error) image.Image {
	f.t.Helper()
	f.must(err)
	decoded, err := png.Decode(bytes.NewReader(shot.PNG))
	f.must(err)
	return decoded
}

func TestAPreviewIsLoggedInAndNoneOfTheReviewersTabs(t *testing.T) {
	t.Parallel()
	f := open(t, routes{
		"/": `<script>document.cookie = 'colour=blue'; sessionStorage.height = 50000</script>`,
		"/me": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			colour, _ := r.Cookie("colour")
			_, _ = w.Write([]byte(`<style>@media (prefers-color-scheme: dark) { html { background: ` + colour.Value + ` } }</style>
				<body><script>document.body.style.height = sessionStorage.height + 'px'; console.error('its own')</script>`))
		}),
	})
	p := f.preview("/me")
	shown := f.decode(p.Capture(f.ctx))
	if r, _, b, _ := shown.At(9, 9).RGBA(); r != 0 || b != 0xffff || shown.Bounds().Size() != image.Pt(400, 300) {
		t.Errorf("it shows %v in %v", shown.At(9, 9), shown.Bounds())
	}
	if size := f.decode(p.CaptureFull(f.ctx)).Bounds().Size(); size != image.Pt(400, maxFullPixels) {
		t.Errorf("the whole page is %v", size)
	}
	if health := p.Health(f.ctx); health != (Health{Status: 200}) {
		t.Errorf("health: %+v", health)
	}
	if len(f.context.Tabs()) != 1 || f.heard("hello") != 1 || len(f.reported()) != 0 || len(p.Problems()) != 1 {
		t.Errorf("%d tabs, %d hellos, the reviewer's problems %v, its own %v", len(f.context.Tabs()), f.heard("hello"), f.reported(), p.Problems())
	}
	if err := p.Replay(f.ctx, "eval", "throw new Error('no such pin')", nil); err == nil || err.Error() != "no such pin" {
		t.Errorf("an exception gave %v", err)
	}
	f.tab.context.chromium.root.Send(proto.TargetCloseTarget{TargetID: f.tab.target})
	f.until("the preview to close with the last tab", func() bool { return p.tab.session.Context().Err() != nil })
}

func TestAPreviewTakesRealInput(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/": `<input id=a value=old style="position:fixed;inset:0;width:99px;height:99px"><input id=b><script>
		onkeydown = (e) => { if (e.ctrlKey && e.isTrusted) document.title = e.code }</script>`})
	p := f.preview("/")
	f.must(p.Click(f.ctx, 9, 50, "", 2))
	if f.evalIn(p, "a.matches('input:hover')") != true {
		t.Error("the field is not hovered")
	}
	f.must(p.Type(f.ctx, "né w+"))
	f.must(p.Press(f.ctx, "Tab"))
	f.must(p.Press(f.ctx, "Control+k"))
	if got := f.evalIn(p, "[a.value, document.activeElement.id, document.title].join()"); got != "né w+,b,KeyK" {
		t.Errorf("got %v", got)
	}
}
