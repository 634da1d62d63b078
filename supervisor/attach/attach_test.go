package attach

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gloss/sessions/home"
)

func TestAFailedFirstAttemptSaysWhatToDo(t *testing.T) {
	for command, want := range map[string]string{
		"echo Welcome; no-such-gloss relay":                              "give its full path",
		`echo 'gloss: unknown command "relay" for "gloss"' >&2; exit 2`:  "the same version of gloss",
		`echo 'gloss-link {"protocol": 999, "version": "9.0.0"}'; cat`:   "Gloss 9.0.0, which cannot talk",
		`echo 'gloss-link {"protocol": 1, "machine": "../../etc"}'; cat`: "not `gloss relay`",
		"echo 'Permission denied (publickey).' >&2; exit 255":            "> Permission denied",
		"yes": "over 1 MiB",
	} {
		err := Run(t.Context(), Options{Home: home.Home(t.TempDir()), Transport: OverShell(command)})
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
	if transport, err := OverSSH("me@devbox"); err != nil || transport.Name != "devbox" || transport.String() != "ssh me@devbox gloss relay" {
		t.Errorf("got %+v, %v", transport, err)
	}
	if _, err := OverSSH("-oProxyCommand=x"); err == nil {
		t.Error("an option passed for a host")
	}
}

func TestSettingsForInteractiveLoginsAreOverridden(t *testing.T) {
	config := filepath.Join(t.TempDir(), "config")
	settings := "IgnoreUnknown UseKeychain\nUseKeychain yes\nRemoteCommand tmux attach\nRequestTTY force\nLocalForward 3000 localhost:3000\n" +
		"SessionType none\nStdinNull yes\nForkAfterAuthentication yes\nUser kim\n"
	transport, err := OverSSH("devbox:2222")
	if err != nil || os.WriteFile(config, []byte(settings), 0o600) != nil {
		t.Fatal("could not set up", err)
	}
	// -G prints the settings in force, and connects to nothing.
	printed, err := exec.Command("ssh", slices.Concat([]string{"-G", "-F", config}, transport.Command[1:])...).CombinedOutput()
	if err != nil {
		t.Fatalf("ssh (from the package openssh-client): %v: %s", err, printed)
	}
	lines := strings.Split(string(printed), "\n")
	for _, want := range []string{"user kim", "port 2222", "requesttty false", "sessiontype default", "stdinnull no", "forkafterauthentication no"} {
		if !slices.Contains(lines, want) {
			t.Errorf("ssh lacks %q", want)
		}
	}
	if strings.Contains(string(printed), "tmux") || strings.Contains(string(printed), "\nlocalforward") {
		t.Errorf("ssh kept the command or the forward:\n%s", printed)
	}
}
