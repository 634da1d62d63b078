//go:build !nobrowser

package pagecopy

import (
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/browsertest"
)

// spareAfter closes a browser's only copy, and returns the one that is then made ahead of time.
func spareAfter(t *testing.T, b *Browser, last *Copy) *Copy {
	t.Helper()
	last.Close()
	var made *spare
	browsertest.Until(t, "a spare copy", func() bool {
		b.mu.Lock()
		defer b.mu.Unlock()
		if len(b.spares) > 0 {
			made = b.spares[0]
		}
		return made != nil
	})
	<-made.opened
	return made.copy
}

func TestASpareCopyIsLikeANewOneAndIsReplacedIfItHasCrashed(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/": "<h1>Orders</h1>", "/count": `<script>
		document.title = [localStorage.visits, document.cookie, innerWidth, matchMedia('(prefers-color-scheme: dark)').matches, document.visibilityState].join()
		localStorage.visits = 1
		document.cookie = 'seen=1'
	</script>`})
	b, err := launch()
	f.must(err)
	t.Cleanup(b.chromium.Close)
	next := func() *Copy {
		c := f.load(b, f.recorder.Play(f.recorder.Now(f.ctx, f.tab.ID(), f.url+"/count"), false))
		f.expectTitle(c, ",,400,true,visible")
		return c
	}

	prepared := spareAfter(t, b, next())
	if next() != prepared {
		t.Fatal("the spare was not used")
	}

	crashed := spareAfter(t, b, prepared)
	crashed.session.Send(proto.PageCrash{})
	<-crashed.session.Context().Done()
	next()
}
