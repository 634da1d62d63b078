package e2e

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

type lookedComment struct {
	Found   bool
	Changed *bool
	Reason  string
}

func lookAtComments(app *harness.Project) []lookedComment {
	var report struct{ Comments []lookedComment }
	app.Gloss("look").Exits(0).Decode(&report)
	return report.Comments
}

func TestTypedSecretsReachNeitherTheAgentNorTheDisk(t *testing.T) {
	t.Parallel()
	// Like React, the page copies each value into the markup. It also shows the code again.
	app := harness.Open(t, `<form style="margin:60px;padding:10px" oninput="event.target.setAttribute('value', event.target.value);
			echo.textContent = 'You typed ' + sent.value">
		<label>Verification code <input id=sent></label><p id=echo></p>
		<label>Reference <input id=card></label>
		<label>Database <input id=db></label>
		<label>Environment <textarea id=env></textarea></label>
		<p id=editor contenteditable aria-label="API key">&nbsp;</p>
		<p id=boxes oninput="event.target.nextElementSibling?.focus()">`+strings.Repeat("<input maxlength=1 size=1>", 4)+`</p>
		<label>Postal code <input id=zip name=code></label></form>`)
	typeIn := func(field, text string) {
		app.Tab.ClickOn(field)
		app.Tab.Insert(text)
	}
	app.Tab.ClickOn("#boxes input")
	app.Tab.Type("7391")
	wantSame(t, "the digits among the steps", typedValues(app.Comment("Boxes.")), "*** *** *** ***")

	typeIn("#sent", "58204719")
	typeIn("#card", "4000056655665556")
	// The password ends beyond where texts and attributes are cut.
	typeIn("#db", "postgres://app:madeup"+strings.Repeat("x", 80)+"@db/shop")
	typeIn("#env", "PORT=3000\nDB_PASSWORD=madeup")
	typeIn("#editor", "madeup")
	typeIn("#zip", "10115")
	wantSame(t, "the values among the steps", typedValues(app.Comment("Fields.")),
		"*** *** postgres://***@db/shop PORT=3000 DB_PASSWORD=*** *** 10115")
	for _, pin := range [][2]string{
		{"#sent", ""}, {"#echo", "You typed ***"}, {"#card", ""}, {"#db", "postgres://***@db/shop"},
		{"#env", "PORT=3000 DB_PASSWORD=***"}, {"#editor", ""}, {"#zip", "10115"},
	} {
		wantSame(t, "the text of "+pin[0], app.Pin(pin[0], "On "+pin[0]).Pin.Text, pin[1])
	}

	app.Send()
	told := app.OK("wait") + app.OK("look", "c6") + app.OK("export")
	for _, secret := range []string{"58204719", "4000056655665556", "madeup"} {
		if files := filesHolding(t, firstReviewFolder(app), secret); len(files) > 0 || strings.Contains(told, secret) {
			t.Errorf("%s is in %v, or in %s", secret, files, told)
		}
	}
}

func typedValues(comment harness.Comment) string {
	var values []string
	for _, step := range comment.Steps {
		if step.Action == "type" {
			values = append(values, step.Value)
		}
	}
	return strings.Join(values, " ")
}

func TestAPinOnAKeyIsFoundAgainAndUnchanged(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<ul style="margin:80px"><li>Live <code>sk_live_madeup1111</code><li>Test <code>sk_test_madeup2222</code></ul>`)
	app.Pin("li + li code", "Hide it.")
	app.Submit()
	if seen := lookAtComments(app)[0]; !seen.Found || seen.Changed != nil && *seen.Changed {
		t.Errorf("look says %+v", seen)
	}
	app.OK("ready")
	app.Tab.MarkerOn(1, "li + li code")
	wantSame(t, "the files with a key", len(filesHolding(t, firstReviewFolder(app), "madeup")), 0)
}

func TestATokenInTheAddressIsStoredOnlyToBringTheWindowBack(t *testing.T) {
	t.Parallel()
	world, site := harness.Private(t), harness.Serve(t, nil)
	for _, path := range []string{"/first", "/second"} {
		site.Handle(path, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Query().Get("token") != "madeup" {
				http.Error(w, "Forbidden", http.StatusForbidden)
				return
			}
			_, _ = w.Write([]byte(`<!doctype html><button style="margin:80px" onclick="it.hidden = false">Show</button><h1 id=it hidden>Orders</h1>`))
		})
	}
	app := world.OpenURL(site.URL + "/first?token=madeup")
	moveTo := func(path string) {
		app.URL = site.URL + path + "?token=madeup"
		app.Open(app.URL)
	}
	for _, path := range []string{"/first", "/second"} {
		moveTo(path)
		app.Tab.ClickOn("button")
		app.Pin("h1", "On "+path)
		app.Tab.Press("Interact") // Select would stay on in the next page, and pick its button.
		barSelecting(app.Tab, false)
	}
	app.Submit()
	app.Tab.Draft("Half typed")
	harness.Until(t, "the draft to be stored", func() bool { return len(filesHolding(t, world.Home, "Half typed")) > 0 })
	if seen := lookAtComments(app); !seen[0].Found || !seen[1].Found {
		t.Errorf("look says %+v", seen)
	}
	wantSame(t, "the files with the token", strings.Join(filesHolding(t, world.Home, "madeup"), " "), filepath.Join(world.Home, "kept", app.ID()+".json"))

	app.OK("service", "restart")
	app.FindTab()
	seen := lookAtComments(app)
	wantWords(t, "why the page that the window had left is not reached", seen[0].Reason, "had a credential")
	wantSame(t, "whether the window's own page is reached", seen[1].Found, true)
	app.Open(site.URL + "/first?token=another")
	wantWords(t, "why another token does not lead to it", lookAtComments(app)[0].Reason, "had a credential")
	moveTo("/first")
	harness.Until(t, "the first page to be reached again", func() bool { return lookAtComments(app)[0].Found })

	app.OK("close")
	app.Ended()
	wantSame(t, "the files with the token after the session", len(filesHolding(t, world.Home, "madeup")), 0)
}

func TestTheSecretFieldsOfAGetFormStayOutOfTheAddress(t *testing.T) {
	t.Parallel()
	world, site := harness.Private(t), harness.Serve(t, nil)
	site.Handle("/form", func(w http.ResponseWriter, r *http.Request) {
		page := `<form style="margin:80px"><label>API key <input name=k value=madeupKey></label>
			<input type=password name=pw><input name=city value=Bonn><input type=hidden name=n value=2><button>Go</button></form>`
		if r.URL.RawQuery != "" {
			page = `<h1 style="margin:80px">Sent</h1>`
		}
		_, _ = w.Write([]byte("<!doctype html>" + page))
	})
	app := world.OpenURL(site.URL + "/form")
	app.Tab.ClickOn("[name=pw]")
	app.Tab.Type("madeup")
	app.URL = site.URL + "/form?k=madeupKey&pw=madeup&city=Bonn&n=2"
	app.Tab.ClickOn("button")
	want := site.URL + "/form?k=***&pw=***&city=Bonn&n=2"
	harness.Until(t, "the answer to be stored", func() bool { return len(filesHolding(t, world.Home, "city=Bonn")) > 0 })
	wantSame(t, "the page", app.Pin("h1", "Before.").Page, want)

	app.OK("service", "restart")
	app.FindTab()
	wantSame(t, "the page after a restart", app.Pin("h1", "After.").Page, want)
	app.Submit()
	app.OK("close")
	app.Ended()
	wantSame(t, "the files with a secret", strings.Join(filesHolding(t, world.Home, "madeup"), " "), "")
}

func TestACopyMakesUpACodeThatFits(t *testing.T) {
	t.Parallel()
	checkRevisits(t, []revisit{{
		name: "eight digits", changes: recoloured,
		page: hiddenTarget + `<label>Verification code <input oninput="it.hidden = !/^\d{8}$/.test(value)"></label>`,
		visit: func(tab *harness.Tab) {
			tab.ClickOn("input")
			tab.Type("58204719")
			pickElement(tab, "#it")
		},
	}})
}
