package e2e

// The agent offers options, and the reviewer picks one.

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

// optionsPage shows its heading only after a click, in the colour that its query gives.
func optionsPage(colour string) string {
	return `<button id=go style="margin:80px 80px 0" onclick="title1.hidden=false">Show</button>
<h1 id=title1 hidden style="margin:80px;width:400px;height:120px">Orders</h1>
<script>title1.style.background = new URLSearchParams(location.search).get('colour') ?? '` + colour + `'</script>`
}

type offeredOption struct {
	Label, URL, Picture, Reason string
	Pending                     bool
}

// offeredOptions are those of the reply to the first comment, once they have been photographed.
func offeredOptions(t *testing.T, app *harness.Project) (options []offeredOption) {
	t.Helper()
	harness.Until(t, "the options are photographed", func() bool {
		var state struct {
			Comments []struct {
				Reply struct{ Options []offeredOption }
			}
		}
		body := app.API(http.MethodGet, "/api/state", nil).Body
		harness.Must(t, json.Unmarshal([]byte(body), &state))
		options = state.Comments[0].Reply.Options
		return !strings.Contains(body, `"pending"`)
	})
	return options
}

func centreColour(t *testing.T, path string) [3]int {
	picture := harness.ReadPNG(t, path)
	return harness.RGB(picture, picture.Bounds().Dx()/2, picture.Bounds().Dy()/2)
}

func TestTheReviewerPicksOneOfTheAgentsOptions(t *testing.T) {
	t.Parallel()
	const secret = "s3cr3tT0k3nValue99"
	site := harness.Serve(t, harness.Pages{"/": optionsPage("white"), "/empty": "<p>Nothing here</p>"})
	app := harness.Shared(t).OpenURL(site.URL + "/")
	tab := app.Tab
	tab.ClickOn("#go")
	app.Pin("h1", "Show me options.")
	tab.Press("Interact")
	own := app.Submit().Comments[0].Target.Screenshot

	app.Gloss("reply", "c1", "--option", "Own="+own, "--option", "Away=//other.test/").Fails(1, "not the app's own")
	stored, err := filepath.Glob(filepath.Join(filepath.Dir(own), "option-*"))
	if reply := app.State().Comments[0].Reply; err != nil || reply != nil || stored != nil {
		t.Errorf("a refused reply left %v and %v (%v)", reply, stored, err)
	}
	app.OK("reply", "c1", "--option", "Blue=?colour=blue&token="+secret, "--option", "Usual=/", "--option", "Own <b>="+own, "--option", "Empty=/empty", "Which?")
	site.Set("/", optionsPage("lime"))
	app.OK("ready")
	options := offeredOptions(t, app)
	wantSame(t, "the pictures", [][3]int{centreColour(t, options[0].Picture), centreColour(t, options[1].Picture)}, [][3]int{{0, 0, 255}, {0, 255, 0}})
	wantWords(t, "the missing element", options[3].Reason, "did not find", "whole screen")
	wantSame(t, "the stored address", options[0].URL, site.URL+"/?colour=blue&token=***")

	const box = "Reply to comment 1"
	tab.Press("1 question")
	tab.Key("Enter") // It resolves nothing, and goes to the first option.
	tab.Key("Enter")
	app.Stored("Use the option “Blue”.")
	tab.Press("Reply")
	tab.Write(box, "Half written")
	tab.Press("Pick Own <b>")
	app.Stored("Use the option “Own <b>”.")
	tab.Press("Undo")
	app.Stored("Use the option “Blue”.")
	tab.Press("Try on page")
	tab.WaitFor(`location.search.endsWith("` + secret + `")`)
	tab.Holds(box, "Half written")
	sent := app.Submit().Comments
	wantSame(t, "the round", []string{sent[0].ReplyTo, sent[0].Choice, sent[1].Body}, []string{"c1", "Blue", "Half written"})
}

func TestAnotherMachinesAgentOffersItsOwnPicturesOverMCP(t *testing.T) {
	t.Parallel()
	desktop := harness.Private(t)
	other := desktop.OtherMachine()
	desktop.Link("--exec", other.RelayCommand())
	app := other.Open("<h1>Orders</h1>")
	app.Comment("Show me options.")
	app.Submit()

	var large bytes.Buffer // It is over the usual limit of a request.
	harness.Must(t, (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&large, image.NewGray(image.Rect(0, 0, 1200, 1000))))
	path := filepath.Join(app.Dir, "large.png")
	harness.Must(t, os.WriteFile(path, large.Bytes(), 0o600))
	byPath := app.API(http.MethodPost, "/api/reply", map[string]any{"id": "c1", "options": []any{map[string]string{"label": "A", "picture": path}}})
	wantWords(t, "the refusal of a path", byPath.Body, "not one of this review's pictures")

	agent := connectMCP(t, app)
	agent.says("reply", mcpArgs{"id": "c1", "options": []any{"Large, dark=large.png", mcpArgs{"label": "Page", "url": "/"}}}, "question")
	for _, option := range offeredOptions(t, app) {
		if _, err := os.Stat(option.Picture); err != nil || !strings.HasPrefix(option.Picture, other.Home) || option.Reason != "" {
			t.Errorf("%+v has no picture on the other machine: %v", option, err)
		}
	}
	app.OK("ready")
	app.Tab.Press("1 question")
	app.Tab.Press("Pick Large, dark")
	app.Stored("Use the option “Large, dark”.")
	app.Send()
	round := agent.ok("wait", nil)
	wantWords(t, "the verdict", mcpText(round), `"choice":"Large, dark"`)
	wantWords(t, "the first picture", mcpText(round[1:]), "the option that the reviewer picked")
}

func TestTryingAnOptionLoadsItsAddressAndAsksBeforeLosingInput(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<h1 style="margin:80px">Orders</h1><input id=large><script>loadedWith = location.hash</script>`)
	tab := app.Tab
	app.Pin("h1", "Show me options.")
	tab.Press("Interact")
	app.Submit()
	app.OK("reply", "c1", "--option", "Large=#large") // For markers, this is the same page.
	app.OK("ready")
	tab.ClickOn("input")
	tab.Type("Ann")
	tab.Press("1 question")
	tab.Press("Try on page")
	tab.Press("Leave page")
	tab.WaitFor(`window.loadedWith == "#large"`)
}
