package logins

import (
	"maps"
	"testing"
)

func TestOnlyAHostsOwnCookiesAreItsLogin(t *testing.T) {
	for domain, want := range map[string]bool{
		"app.example.test": true, ".example.test": true, ".app.example.test": true,
		"example.test": false, ".ample.test": false, "api.example.test": false, ".tracker.test": false,
	} {
		if _, got := cookieKey([]byte(`{"name":"sid","domain":"`+domain+`"}`), "app.example.test"); got != want {
			t.Errorf("a cookie for %s: %v, want %v", domain, got, want)
		}
	}
}

func TestASessionStoresOnlyWhatItChanged(t *testing.T) {
	stored := map[string]string{"sid": "from another worktree", "cart": "1", "theme": "light"}
	before := map[string]string{"sid": "old", "cart": "1", "theme": "light"}
	after := map[string]string{"sid": "old", "theme": "dark", "empty": ""}
	want := map[string]string{"sid": "from another worktree", "theme": "dark", "empty": ""}
	if got := withChanges(stored, before, after); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWhichHostsArePublic(t *testing.T) {
	for host, want := range map[string]bool{
		"localhost": false, "app.localhost": false, "devbox": false, "shop.test": false, "mac.local": false, "::1": false, "192.168.1.4": false,
		"staging.example.com": true, "localhost.example.com": true, "203.0.113.9": true,
	} {
		if isPublic(host) != want {
			t.Errorf("%s: want public = %v", host, want)
		}
	}
}
