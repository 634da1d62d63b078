//go:build !nobrowser

package browsertest_test

import (
	"fmt"
	"image/color"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"gloss/browser/browsertest"
)

const form = `<!doctype html><body style="background: rgb(0, 160, 0); height: 3000px"><textarea></textarea>
<script>
  heard = [];
  addEventListener('keydown', (e) => heard.push(e.isTrusted && (e.isComposing ? 'composing' : e.code)));
</script>`

func TestDrivingABrowser(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		fmt.Fprint(w, form)
	}))
	defer site.Close()
	spare := httptest.NewServer(nil)
	port := spare.Listener.Addr().(*net.TCPAddr).Port
	spare.Close()
	browser := browsertest.Launch(t, fmt.Sprint("--remote-debugging-port=", port))

	t.Run("input is trusted", func(t *testing.T) {
		tab := browser.Open(t, site.URL)
		tab.ClickOn("textarea")
		tab.Type("a1\n")
		tab.Compose("に")
		tab.ConfirmComposition("二")
		if got := tab.Eval("document.querySelector('textarea').value + ' ' + heard"); got != "a1\n二 KeyA,Digit1,Enter,composing" {
			t.Errorf("the page got %q", got)
		}
		tab.Wheel(browsertest.Point{X: 500, Y: 500}, 0, 120)
		tab.WaitFor("scrollY === 120")
		tab.Reload()
		tab.WaitFor("heard.length === 0")
	})

	t.Run("a picture has the viewport's size", func(t *testing.T) {
		tab := browser.Open(t, site.URL)
		tab.Resize(390, 600)
		picture := tab.Screenshot()
		if size, seen := picture.Bounds().Size(), color.RGBAModel.Convert(picture.At(200, 300)); size.X != 390 || size.Y != 600 || seen != (color.RGBA{0, 160, 0, 255}) {
			t.Errorf("got %v pixels of %v", size, seen)
		}
	})

	t.Run("only two names resolve", func(t *testing.T) {
		tab := browser.Open(t, site.URL)
		// Without the resolver rules, Chromium would resolve the last of these to our server too.
		for host, want := range map[string]bool{"127.0.0.1": true, "localhost": true, "other.localhost": false} {
			script := fmt.Sprintf("fetch(%q).then(() => true, () => false)", strings.Replace(site.URL, "127.0.0.1", host, 1))
			if got := tab.Eval(script); got != want {
				t.Errorf("reached %s: %v", host, got)
			}
		}
	})

	t.Run("the DevTools port leads to the same tabs", func(t *testing.T) {
		tab := browser.Open(t, site.URL)
		tab.Run("window.mark = 7")
		second, err := browsertest.Dial(port)
		if err != nil {
			t.Fatal(err)
		}
		defer second.Close()
		same, err := second.Attach(t, tab.ID)
		if err != nil {
			t.Fatal(err)
		}
		same.WaitFor("mark === 7")
		same.Crash()
		same.Close()
	})
}
