package home

import (
	"fmt"
	"sync"
	"testing"
	"time"
)

func logIn(host string) func(*Logins) {
	return func(logins *Logins) { logins.Hosts[host] = Login{UsedAt: time.Now().UnixMilli()} }
}

func TestASaveUnderWayDoesNotUndoForget(t *testing.T) {
	for name, forget := range map[string]func(Home) (int, error){
		"forget":       func(h Home) (int, error) { return h.Forget(app) },
		"forget --all": Home.ForgetAll,
	} {
		h := Home(t.TempDir())
		must(t, h.StartKeepingLogins(app.Repository()))
		forgotten := make(chan error, 1)
		must(t, h.UpdateLogins(app.Repository(), func(logins *Logins) {
			go func() {
				_, err := forget(h)
				forgotten <- err
			}()
			logIn("localhost")(logins)
		}))
		must(t, <-forgotten, h.UpdateLogins(app.Repository(), logIn("localhost")))
		if h.KeepsLogins(app.Repository()) {
			t.Errorf("the logins are back after %s", name)
		}
	}
}

func TestConcurrentUpdatesKeepEveryLogin(t *testing.T) {
	const hosts = 8
	h := Home(t.TempDir())
	must(t, h.StartKeepingLogins(app.Repository()))
	var updates sync.WaitGroup
	for i := range hosts {
		updates.Go(func() {
			if err := h.UpdateLogins(app.Repository(), logIn(fmt.Sprint("host", i))); err != nil {
				t.Error(err)
			}
		})
	}
	updates.Wait()
	must(t, h.StartKeepingLogins(app.Repository()))
	if logins, on, err := h.ReadLogins(app.Repository()); len(logins.Hosts) != hosts || !on || err != nil {
		t.Errorf("kept %d of %d logins (on: %v, error: %v)", len(logins.Hosts), hosts, on, err)
	}
}
