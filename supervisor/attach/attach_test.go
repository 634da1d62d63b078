package attach

import (
	"strings"
	"testing"

	"gloss/sessions/home"
)

func TestAFirstTryThatFailsNamesTheCure(t *testing.T) {
	for command, want := range map[string]string{
		"echo Welcome; no-such-gloss relay":                              "give its full path",
		`echo 'gloss: unknown command "relay" for "gloss"' >&2; exit 2`:  "upgrade it",
		`echo 'gloss-link {"protocol": 999, "version": "9.0.0"}'; cat`:   "Gloss 9.0.0, which cannot talk",
		`echo 'gloss-link {"protocol": 1, "machine": "../../etc"}'; cat`: "not `gloss relay`",
		"echo 'Permission denied (publickey).' >&2; exit 255":            "> Permission denied",
		"yes": "over 1 MiB",
	} {
		err := Run(t.Context(), Options{Home: home.Home(t.TempDir()), Target: OverShell(command)})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", command, err, want)
		}
	}
}

func TestAMachineIsNamedAfterItsCommand(t *testing.T) {
	for command, want := range map[string]string{
		"docker exec -i web gloss relay":               "web",
		"ssh -p 22 me@devbox '.local/bin/gloss relay'": "devbox",
		"docker exec -i web env A=b gloss relay":       "",
		"sudo -u agent gloss relay":                    "",
	} {
		if got := OverShell(command).Name; got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
	if target, err := OverSSH("me@devbox"); err != nil || target.Name != "devbox" || target.String() != "ssh me@devbox gloss relay" {
		t.Errorf("got %+v, %v", target, err)
	}
	if _, err := OverSSH("-oProxyCommand=x"); err == nil {
		t.Error("an option passed for a host")
	}
}
