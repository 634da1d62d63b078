package e2e

// Checking in a copy of the page, in an app that has a login and a backend.

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"gloss/cmd/internal/harness"
)

// shopPage signs in, lists orders, and deletes one on its own route. A notice then shows on the list for a while.
const shopPage = `<style>body{margin:60px}#notice,#rug{width:200px;background:«red|blue»}</style><main id=view></main><div id=notices></div><script>
	const api = (method, path, body) => fetch('/api' + path, {method, body})
	const go = (path) => { history.pushState(0, '', path); draw() }
	async function remove(name) {
		if (!(await api('DELETE', '/orders?name=' + name)).ok) return
		go('/')
		notices.innerHTML = '<p id=notice>The order was deleted</p>'
		setTimeout(() => notices.innerHTML = '', 60000)
	}
	async function draw() {
		const answer = await api('GET', '/orders'), name = location.pathname.slice(1), names = answer.ok && await answer.json()
		view.innerHTML = !names ? '<input id=pass type=password aria-label=Password><button id=enter>Sign in</button><p id=refusal hidden style="color:«red|blue»">Wrong password</p>'
			: !name ? '<h1>«Orders|Your orders»</h1>' + names.map((one) => '<p><button id=' + one + ' onclick="go(id)">' + one + '</button></p>').join('')
			: names.includes(name) ? '<button id=erase onclick="remove(\'' + name + '\')">Delete</button>' : 'No such order'
		if (!names) enter.onclick = async () => pass.value && ((await api('POST', '/login', pass.value)).ok ? draw() : refusal.hidden = false)
	}
	draw()
</script>`

// ordersApp is a review of that page, and its backend.
type ordersApp struct {
	*harness.Project
	site *harness.Site

	mu      sync.Mutex
	orders  map[string]bool
	session int // the one login that is valid
	writes  []string
}

func openOrders(t *testing.T, world *harness.World) *ordersApp {
	t.Helper()
	app := &ordersApp{site: harness.Serve(t, nil), orders: map[string]bool{"lamp": true, "rug": true}}
	app.edit(false)
	app.site.Handle("/api/login", app.serve)
	app.site.Handle("/api/orders", app.serve)
	app.Project = world.OpenURL(app.site.URL + "/")
	return app
}

func (a *ordersApp) edit(edited bool) {
	for _, path := range []string{"/", "/lamp", "/rug"} {
		a.site.Set(path, edition(shopPage, edited))
	}
}

func (a *ordersApp) serve(w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if r.Method != http.MethodGet {
		a.writes = append(a.writes, r.Method+" "+r.URL.RequestURI())
	}
	w.Header().Set("Content-Type", "application/json")
	cookie, err := r.Cookie("sid")
	switch {
	case r.Method == http.MethodPost && r.ContentLength == int64(len("madeup")):
		a.session++
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: fmt.Sprint(a.session), Path: "/", HttpOnly: true})
	case err != nil || cookie.Value != fmt.Sprint(a.session):
		w.WriteHeader(http.StatusUnauthorized)
	case r.Method == http.MethodDelete:
		delete(a.orders, r.FormValue("name"))
	}
	_ = json.NewEncoder(w).Encode(slices.Sorted(maps.Keys(a.orders))) // The page may have gone.
}

func (a *ordersApp) signIn(password string) {
	a.Tab.Press("Interact")
	a.Tab.ClickOn("#pass")
	a.Tab.Run("pass.select()")
	a.Tab.Type(password)
	a.Tab.ClickOn("#enter")
}

func (a *ordersApp) deleteLamp() {
	a.Tab.Press("Interact")
	a.Tab.ClickOn("#lamp")
	a.Tab.ClickOn("#erase")
	a.Tab.WaitFor("window.notice && !window.lamp && window.rug")
}

func (a *ordersApp) sentWrites() string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return strings.Join(a.writes, ", ")
}

// lookSays has a line for each comment that look reports on.
func lookSays(app *harness.Project) (lines []string) {
	var report struct {
		Comments []struct {
			Found, Recorded bool
			Changed         *bool
			Reason          string
		}
	}
	app.Gloss("look").Exits(0).Decode(&report)
	for _, c := range report.Comments {
		line := map[bool]string{true: "found", false: "not found"}[c.Found]
		if c.Changed != nil {
			line += map[bool]string{true: ", changed", false: ", unchanged"}[*c.Changed]
		}
		if c.Recorded {
			line += ", recorded"
		}
		lines = append(lines, strings.TrimSuffix(line+": "+c.Reason, ": "))
	}
	return lines
}

func TestStatesThatFollowAWriteAreReachedWithoutWritingAgain(t *testing.T) {
	t.Parallel()
	app := openOrders(t, harness.Shared(t))
	app.signIn("wrong")
	app.Pin("#refusal:not([hidden])", "blue")
	app.signIn("madeup")
	app.Tab.WaitFor("window.lamp")
	app.deleteLamp()
	app.Pin("#notice", "blue")
	app.Pin("h1", "say whose")
	app.AwaitBaselines("c1", "c2", "c3")
	app.Submit()
	wantSame(t, "look before the edit", strings.Join(lookSays(app.Project), "; "), "found, recorded; found, recorded; found, unchanged")

	app.edit(true)
	wantSame(t, "look after it", strings.Join(lookSays(app.Project), "; "), "found, changed, recorded; found, changed, recorded; found, changed")
	for _, id := range []string{"c1", "c2", "c3"} {
		app.OK("reply", id, "done")
	}
	app.OK("ready")
	app.StateWhen("all three Afters", func(state harness.State) bool {
		return !slices.ContainsFunc(state.Comments, func(c harness.Comment) bool { return c.After == nil || !c.After.Changed })
	})
	app.Tab.Press("Changes")
	app.Tab.Says("recorded answers")
	wantSame(t, "the writes", app.sentWrites(), "POST /api/login, POST /api/login, DELETE /api/orders?name=lamp")
}

func TestALapsedLoginGivesWayToTheCurrentOne(t *testing.T) {
	t.Parallel()
	app := openOrders(t, harness.Shared(t))
	app.signIn("madeup")
	app.Tab.WaitFor("window.lamp")
	loadAfresh(app.Project, app.site.URL+"/")
	app.Pin("#rug", "blue")
	app.AwaitBaselines("c1")
	app.Tab.Run("api('POST', '/login', 'madeup').then(() => 0)")
	app.Submit()
	app.edit(true)
	wantSame(t, "what look says", lookSays(app.Project)[0], "found, changed")
}

func TestTheWindowlessBrowserComesAndGoesAndARestartSaysWhatItLost(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	app := openOrders(t, world)
	wantSame(t, "the windowless browsers at first", len(world.WindowlessChromiums()), 0)
	app.signIn("madeup")
	app.deleteLamp()
	app.Pin("#notice", "blue")
	app.Tab.Press("Interact") // Or Select would come back with the draft after the restart.
	app.AwaitBaselines("c1")
	app.Submit()

	asked := make(chan struct{})
	arrive := sync.OnceFunc(func() { close(asked) })
	app.site.Handle("/lamp", func(w http.ResponseWriter, r *http.Request) {
		app.edit(false)
		arrive()
		harness.NeverAnswer(w, r)
	})
	looking := app.Start("look")
	<-asked
	first := world.WindowlessChromiums()[0]
	if strings.Contains(first.Command, "--remote-debugging-port") {
		t.Errorf("it has a DevTools port: %s", first.Command)
	}
	first.Kill()
	if result := looking.Result().Exits(0); !strings.Contains(result.Stdout, `"found": true`) {
		t.Errorf("a look whose browser was killed: %v", result)
	}
	harness.Until(t, "the idle browser to leave", func() bool { return len(world.WindowlessChromiums()) == 0 })

	lookSays(app.Project)
	second := world.WindowlessChromiums()[0]
	world.KillSupervisor()
	harness.Eventually(t, "it to end with the supervisor", func() error { return harness.Ended(second) })
	app.Open(app.site.URL + "/")
	app.signIn("madeup")
	app.Tab.WaitFor("window.rug")
	if line := lookSays(app.Project)[0]; !strings.HasPrefix(line, "not found") || !strings.Contains(line, "recording") {
		t.Errorf("after a restart look says: %s", line)
	}
	wantSame(t, "the writes", app.sentWrites(), "POST /api/login, DELETE /api/orders?name=lamp, POST /api/login")
}

func TestAnElementIsGoneOnlyIfNothingHasItsPlace(t *testing.T) {
	t.Parallel()
	const icon = `<i><svg width=16 height=16><path d="M0 0h16v16z"/></svg></i>`
	const page = `<body style=margin:60px><header>Shop</header><h1>«Orders|Sales»</h1><section><div><ul><li>` + icon + `<div><span>«Logout|Sign out»</span></div></ul></div></section>
		«<p id=banner>Free delivery this week</p>|»`
	app := harness.Open(t, edition(page, false))
	app.Pin("span", "reword it")
	app.Pin("#banner", "remove it")
	app.AwaitBaselines("c1", "c2")
	app.Submit()
	app.Site.Set("/", edition(page, true))
	wantSame(t, "what look says", strings.Join(lookSays(app), "; "), "found, changed; not found: the element is no longer there")
}

func TestALaterWriteCastsDoubtOnlyOnWhatItChanged(t *testing.T) {
	t.Parallel()
	const page = `<h1>«Profile|Your profile»</h1><p>Joined in May</p><p id=state>STATE</p><button id=unfollow onclick="fetch('/unfollow', {method: 'POST'}).then(() => window.sent = true)">Stop</button>`
	site := harness.Serve(t, harness.Pages{"/unfollow": "ok"})
	serve := func(state string, edited bool) {
		site.Set("/", strings.Replace(edition(page, edited), "STATE", state, 1))
	}
	serve("Following", false)
	app := harness.Shared(t).OpenURL(site.URL + "/")
	app.Pin("#state", "bolder")
	app.Pin("h1", "say whose")
	app.AwaitBaselines("c1", "c2")
	app.Tab.Press("Interact")
	app.Tab.ClickOn("#unfollow")
	app.Tab.WaitFor("window.sent")
	serve("Not following", false)
	app.Send()
	harness.Until(t, "both baselines to be checked again", func() bool {
		log, _ := os.ReadFile(app.LogPath()) // Without it, there are none yet.
		return strings.Count(string(log), `"message":"baseline"`) == 4
	})
	serve("Not following", true)
	wantSame(t, "what look says", strings.Join(lookSays(app), "; "),
		"found: it differs, but that may be because the app's data was changed after the comment was written; found, changed")
}
