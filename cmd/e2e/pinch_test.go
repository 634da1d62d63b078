package e2e

import (
	"testing"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

func TestPickOnAPinchedPage(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<body style="height:3000px"><div id=it style="margin:700px 500px;width:120px;height:60px;background:lime"></div>`)
	tab := app.Tab
	tab.Run(`scrollTo(0, 300)`)
	tab.Select()
	box := tab.Box("#it")
	tab.Do("Input.synthesizePinchGesture", browsertest.Params{"x": box.X + 100, "y": box.Y, "scaleFactor": 2, "gestureSourceType": "mouse"})
	var shown struct{ X, Y, Scale float64 }
	tab.WaitFor(`visualViewport.scale > 1.9 && visualViewport.offsetLeft > 0 && visualViewport.offsetTop > 0`)
	tab.EvalInto(`({x: visualViewport.offsetLeft, y: visualViewport.offsetTop, scale: visualViewport.scale})`, &shown)

	box = tab.Box("#it")
	box.X, box.Y = box.X-shown.X, box.Y-shown.Y
	tab.Click(box.Centre())
	comment := app.Pictured(app.Describe("a pixel off"))
	wantSame(t, "the element picked", comment.Pin.Selector, "#it")
	wantGreenPicture(t, comment.Pin.Screenshot)

	viewport := harness.ReadPNG(t, comment.Screenshot)
	left, middle := int(box.X*shown.Scale), int(box.Centre().Y*shown.Scale)
	wantSame(t, "the colour inside the element's edge", harness.RGB(viewport, left+3, middle), pureGreen)
	wantSame(t, "the colour outside it", harness.RGB(viewport, left-8, middle), [3]int{0xff, 0x1f, 0x8f})
}
