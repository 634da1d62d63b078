package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"gloss/cmd/internal/harness"
)

func TestRealVerdictsMatchTheSchema(t *testing.T) {
	t.Parallel()
	var schema jsonschema.Schema
	content, err := os.ReadFile(filepath.Join(harness.Checkout(t), "docs", "verdict.schema.json"))
	harness.Must(t, err)
	harness.Must(t, json.Unmarshal(content, &schema))
	resolved, err := schema.Resolve(nil)
	harness.Must(t, err)
	app := harness.Open(t, ordersPage+`<script>console.error("no cart"); fetch("/missing"); null.total</script>`)
	validate := func() {
		t.Helper()
		var verdict any
		app.Gloss("wait").Exits(0).Decode(&verdict)
		harness.Must(t, resolved.Validate(verdict))
	}

	app.Comment("General.")
	app.Pin(ordersTotal, "Pinned.")
	verdict := app.Submit()
	wantSame(t, "problems and rules to validate", []bool{len(verdict.Problems) == 3, len(verdict.Comments[1].Target.Styles) > 0}, []bool{true, true})
	validate()
	app.OK("ready")
	app.Approve()
	validate()
}

func TestExportOutlastsTheSessionUntilItIsForgotten(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	picture := app.Pictured(app.Pin(ordersTotal, "Make it <b>bold</b>")).Pin.Screenshot
	app.Submit()
	app.OK("reply", "c1", "--status", "question", "How bold?")
	app.OK("ready", "# Asked")
	app.Comment("Very.")
	app.Submit()
	running := app.OK("export")
	wantWords(t, "the Markdown", running, "## Round 1", `> Make it \<b\>bold\</b\>`, "`"+picture+"`", "Reply: question", `> \# Asked`, "## Round 2", "> Very.")

	app.OK("forget")
	app.OK("close")
	var record struct {
		Approved bool
		Rounds   []struct {
			Summary  string
			Comments []harness.Comment
		}
	}
	app.Gloss("export", "--format", "json").Exits(0).Decode(&record)
	wantSame(t, "the record", []any{record.Approved, len(record.Rounds), record.Rounds[0].Summary, *record.Rounds[0].Comments[0].Reply},
		[]any{false, 2, "# Asked", harness.Reply{Status: "question", Body: "How bold?"}})

	wantWords(t, "what forget says", app.OK("forget"), "1 past review")
	app.Gloss("export").Fails(1, "no review")
	_, err := os.Stat(picture)
	wantSame(t, "the picture is gone", os.IsNotExist(err), true)
}
