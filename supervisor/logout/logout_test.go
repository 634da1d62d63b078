package logout

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestALogoutLastsUntilItIsCancelledOrForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var w Watcher
		for _, step := range []struct {
			posted string
			wait   time.Duration
			want   bool
		}{
			{"com.apple.system.timezone", 0, false},
			{"com.apple.system.loginwindow.logoutInitiated", time.Minute, true},
			{"com.apple.system.loginwindow.logoutcancelled", 0, false},
			{"com.apple.system.loginwindow.restartinitiated 0", 0, true},
			{"", lifetime, false},
		} {
			w.read(strings.NewReader(step.posted + "\n"))
			time.Sleep(step.wait)
			if w.UnderWay() != step.want {
				t.Errorf("%s after %q, under way is %t", step.wait, step.posted, !step.want)
			}
		}
	})
}
