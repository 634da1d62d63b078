package e2e

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

// loginSite logs in at /login and out at /logout. /me records, in its first script, what it was sent and what is stored.
func loginSite(t *testing.T, options ...harness.SiteOption) *harness.Site {
	site := harness.Serve(t, nil, options...)
	page := func(cookie, html string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Set-Cookie", cookie)
			fmt.Fprintf(w, `<!doctype html><script>seen = %q + " " + localStorage.user</script>%s`, r.Header.Get("Cookie"), html)
		}
	}
	site.Handle("/login", page("sid=sid-7; HttpOnly", `<script>localStorage.user = "user-7"</script>`))
	site.Handle("/logout", page("sid=; Max-Age=0", `<script>localStorage.clear()</script>`))
	site.Handle("/me", page("", ""))
	site.Handle("/tracker", page("tracker=third-party", `<script>localStorage.id = "third-party"; location = "`+site.URL+`/me"</script>`))
	return site
}

const loggedIn, loggedOut = "sid=sid-7 user-7", " undefined"

func wantLogin(t *testing.T, app *harness.Project, url, want string) {
	t.Helper()
	app.Open(url + "/me?" + rand.Text()) // Other sessions' tabs show /me too.
	app.Tab.WaitFor(fmt.Sprintf("seen === %q", want))
}

// awaitStoredLogin waits until a crash would no longer lose the login, or the logout.
func awaitStoredLogin(t *testing.T, world *harness.World, stored bool) {
	t.Helper()
	harness.Until(t, "the logins to be saved", func() bool {
		logins := filepath.Join(world.Home, "logins")
		return (len(filesHolding(t, logins, "sid-7")) > 0) == stored && (len(filesHolding(t, logins, "user-7")) > 0) == stored
	})
}

func TestALoginLastsAcrossCrashesAndWorktrees(t *testing.T) {
	t.Parallel()
	world, site := harness.Private(t), loginSite(t)
	app := world.Project()
	world.Git(app.Dir, "commit", "--allow-empty", "-m", "first")
	world.Git(app.Dir, "worktree", "add", "other")
	worktree := world.ProjectAt(filepath.Join(app.Dir, "other"), "")
	wantLogin(t, worktree, site.URL, loggedOut)

	app.Open(site.URL+"/login", "--keep-login")
	app.Tab.Run(`location = "` + site.CrossSiteURL() + `/tracker"`)
	harness.Until(t, "the tracker to send the window back", func() bool { return app.Status().Page == site.URL+"/me" })
	awaitStoredLogin(t, world, true)
	wantSame(t, "files with a third party's data", filesHolding(t, world.Home, "third-party"), nil)

	// A session that was running already neither gets the login nor, by ending, undoes it.
	wantLogin(t, worktree, site.URL, loggedOut)
	worktree.OK("close")
	world.KillSupervisor()
	wantLogin(t, app, site.URL, loggedIn)
	app.OK("close")
	wantLogin(t, worktree, site.URL, loggedIn)

	worktree.Open(site.URL + "/logout")
	wantLogin(t, worktree, site.URL, loggedOut)
	worktree.OK("close")
	wantLogin(t, app, site.URL, loggedOut)

	app.Open(site.URL + "/login")
	app.OK("close")
	stranger := world.Project()
	wantLogin(t, stranger, site.URL, loggedOut)
	stranger.OK("close")
	awaitStoredLogin(t, world, true)
	wantSame(t, "logs with a cookie", filesHolding(t, filepath.Join(world.Home, "logs"), "sid-7"), nil)
	worktree.OK("forget")
	wantLogin(t, app, site.URL, loggedOut)
}

func TestNoLoginIsKeptForAPublicHostWithABadCertificate(t *testing.T) {
	t.Parallel()
	world, site := harness.Private(t), loginSite(t, harness.TLS())
	// The public name leads to this test's own server.
	browser := filepath.Join(world.Root, "with-a-public-name")
	rules := "MAP *.example.com 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
	harness.Must(t, os.WriteFile(browser, fmt.Appendf(nil, "#!/bin/sh\nexec %q \"$@\" '--host-resolver-rules=%s'\n", world.Chromium, rules), 0o700))
	app, public := world.Project().WithEnv("GLOSS_CHROMIUM="+browser), strings.Replace(site.URL, "localhost", "shop.example.com", 1)

	app.Open(public+"/login", "--keep-login")
	wantLogin(t, app, public, loggedIn)
	app.Open(site.URL + "/login")
	app.OK("close")

	wantSame(t, "files that name the public host", filesHolding(t, filepath.Join(world.Home, "logins"), "example.com"), nil)
	wantLogin(t, app, public, loggedOut)
	wantLogin(t, app, site.URL, loggedIn)

	// The same holds when the switch is turned on after the page has loaded, and plain HTTP has no certificate to be bad.
	app.OK("close")
	app.OK("forget")
	plain := strings.Replace(loginSite(t).URL, "localhost", "plain.example.com", 1)
	app.Open(public + "/login")
	app.Open(plain+"/login", "--keep-login")
	app.OK("close")
	wantLogin(t, app, public, loggedOut)
	wantLogin(t, app, plain, loggedIn)
}

// databasePage opens the database "auth" in its first script, does something with its store, and sets seen to what that held.
func databasePage(then string) string {
	return `<script>
		const open = (name, version, fill) => new Promise((resolve) => Object.assign(indexedDB.open(name, version), {
			onupgradeneeded: ({target}) => fill(target.result), onsuccess: ({target}) => resolve(target.result)}));
		open("auth", 3, (db) => db.createObjectStore("users", {keyPath: "id"}).createIndex("byName", "name")).then((db) => {
			const users = db.transaction("users", "readwrite").objectStore("users"), found = users.index("byName").get("Ann");
			` + then + `
			users.transaction.oncomplete = async () => {
				const {since, key, roles} = found.result ?? {}, names = (await indexedDB.databases()).map(({name}) => name);
				seen = [since?.getTime(), key?.[1], roles?.get("admin"), ...names.sort()].join(" ");
			};
		})</script>`
}

func TestALoginInIndexedDBIsKeptAndALargeDatabaseIsNot(t *testing.T) {
	t.Parallel()
	app := harness.Shared(t).Project()
	site := harness.Serve(t, harness.Pages{
		"/login": databasePage(`users.put({id: 1, name: "Ann", since: new Date(7), key: new Uint8Array([1, 2]), roles: new Map([["admin", true]])});
			Promise.all([open("cache", 1, (db) => db.createObjectStore("files").put("x".repeat(1e6), "big")),
				open("loose", 1, (db) => db.createObjectStore("items").put(undefined, [1, new Date(0)]))]).then(() => filled = true);`),
		"/logout": databasePage("users.clear();"),
		"/me":     databasePage(""),
		"/leave":  `<script>location.replace("/me" + location.search)</script>`,
	})
	app.Open(site.URL+"/login", "--keep-login")
	app.Tab.WaitFor("window.seen && window.filled")
	app.OK("close")

	query := "?" + rand.Text()
	app.OK("open", site.URL+"/leave"+query)
	app.World.Tab(site.URL + "/me" + query).WaitFor(`window.seen === "7 2 true auth loose"`)
	app.Open(site.URL + "/logout")
	app.Tab.WaitFor("window.seen")
	app.OK("close")
	wantLogin(t, app, site.URL, "   auth loose")
}
