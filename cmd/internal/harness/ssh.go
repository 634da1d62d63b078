package harness

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

// SSHHost is the name under which a world from [World.WithSSH] knows the other machine.
const SSHHost = "devbox"

const sshdConfig = `ListenAddress 127.0.0.1:%[2]d
HostKey %[1]s/key
AuthorizedKeysFile %[1]s/key.pub
PidFile none
StrictModes no
UsePAM no
PasswordAuthentication no
KbdInteractiveAuthentication no
PermitUserRC no
ForceCommand /bin/sh %[1]s/login
`

const sshConfig = `HostName 127.0.0.1
Port %[2]d
IdentityFile %[1]s/key
IdentitiesOnly yes
IdentityAgent none
UserKnownHostsFile %[1]s/known_hosts
StrictHostKeyChecking accept-new
BatchMode yes
`

// WithSSH starts a real sshd on loopback, whose logins land on the other machine and print a banner. It returns a copy
// of w whose PATH has an `ssh` that connects to it, with delay added in each direction.
func (w *World) WithSSH(other *World, delay time.Duration) (desktop *World, ssh string) {
	w.t.Helper()
	dir, err := os.MkdirTemp(w.Root, "ssh-")
	Must(w.t, err)
	client, err := exec.LookPath("ssh")
	Must(w.t, err)
	write := func(name, format string, args ...any) string {
		// A child forked during the write would hold the file open, and running it would fail with "text file busy".
		syscall.ForkLock.RLock()
		defer syscall.ForkLock.RUnlock()
		Must(w.t, os.WriteFile(filepath.Join(dir, name), fmt.Appendf(nil, format, args...), 0o700))
		return filepath.Join(dir, name)
	}
	Must(w.t, exec.Command("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", filepath.Join(dir, "key")).Run())
	Must(w.t, os.Symlink(Binary(w.t), filepath.Join(dir, "gloss")))
	write("login", "printf 'Welcome!\\nLast login: never'\nexport PATH=%s GLOSS_HOME=%s\neval \"exec $SSH_ORIGINAL_COMMAND\"\n", quote(dir+":"+os.Getenv("PATH")), quote(other.Home))
	if os.Geteuid() == 0 {
		Must(w.t, os.MkdirAll("/run/sshd", 0o755)) // Root's sshd refuses to start without it.
	}

	port := FreePort(w.t)
	// The shell kills sshd when its stdin closes, which also happens if this process is killed.
	sshd := exec.Command("sh", "-c", `/usr/sbin/sshd -D -f "$0" & read -r _; kill $!`, write("sshd_config", sshdConfig, dir, port))
	stop, err := startCleanupScript(sshd)
	Must(w.t, err)
	w.t.Cleanup(func() { w.report(stop()) })
	address := fmt.Sprintf("127.0.0.1:%d", port)
	Eventually(w.t, "sshd to listen", func() error {
		conn, err := net.Dial("tcp", address)
		if err == nil {
			conn.Close()
		}
		return err
	})
	if delay > 0 {
		port = delayed(w.t, address, delay)
	}
	ssh = write("ssh", "#!/bin/sh\nexec %s \"$@\"\n", quote(client, "-F", write("ssh_config", sshConfig, dir, port)))
	desktop = w.With(w.t)
	desktop.Env = append(desktop.Env, "PATH="+dir+":"+os.Getenv("PATH"))
	return desktop, ssh
}

// delayed starts a proxy to address that adds delay in each direction, and returns its port.
func delayed(t T, address string, delay time.Duration) (port int) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			server, err := net.Dial("tcp", address)
			if err != nil {
				client.Close()
				continue
			}
			go copyLate(server, client, delay)
			go copyLate(client, server, delay)
		}
	}()
	return listener.Addr().(*net.TCPAddr).Port
}

func copyLate(to io.WriteCloser, from io.Reader, delay time.Duration) {
	type chunk struct {
		data []byte
		due  time.Time
	}
	chunks := make(chan chunk, 4096)
	go func() {
		defer close(chunks)
		for {
			data := make([]byte, 32<<10)
			n, err := from.Read(data)
			if err != nil {
				return
			}
			chunks <- chunk{data[:n], time.Now().Add(delay)}
		}
	}()
	defer to.Close()
	for next := range chunks {
		time.Sleep(time.Until(next.due))
		_, _ = to.Write(next.data) // On failure, the copy in the other direction ends too, and closes from.
	}
}
