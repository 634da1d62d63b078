// Package discover finds the web servers whose processes run in a worktree. It connects only to ports that this user's
// processes in that worktree listen on.
package discover

import (
	"cmp"
	"context"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gloss/sessions/home"
)

// listener is a listening TCP socket.
type listener struct {
	address netip.AddrPort
	// These are set only if its process is this user's, and runs in the worktree.
	pid          int
	program, dir string
}

// Server is a port that may serve the project's pages.
type Server struct {
	URL     string
	Program string
	Dir     string // the process's working directory
	Answer  Answer
}

// Servers probes the ports of the processes in the worktree at root, except the process ids in skip. The result is
// sorted by port.
func Servers(ctx context.Context, root string, skip ...int) ([]Server, error) {
	all, err := listeners(ctx, func(dir string) bool { return isInWorktree(root, dir) })
	if err != nil {
		return nil, err
	}
	slices.SortFunc(all, func(a, b listener) int {
		return cmp.Or(cmp.Compare(a.address.Port(), b.address.Port()), a.address.Compare(b.address), cmp.Compare(a.pid, b.pid))
	})
	all = slices.CompactFunc(all, func(a, b listener) bool { return a.address == b.address }) // Workers share their parent's socket.
	var candidates []candidate
	for _, l := range all {
		if l.pid == 0 || slices.Contains(skip, l.pid) || l.isOffLimits() {
			continue
		}
		sharesPort := slices.ContainsFunc(all, func(other listener) bool { return other.address.Port() == l.address.Port() && other.pid != l.pid })
		c := newCandidate(l, sharesPort)
		// On macOS, a socket bound to loopback gets the connections ahead of a socket bound to all addresses.
		isShadowed := slices.ContainsFunc(all, func(other listener) bool {
			return other.address == netip.AddrPortFrom(c.ips[0], l.address.Port()) && other.pid != l.pid
		})
		// One process may listen on a port for both IPv4 and IPv6.
		if !isShadowed && !slices.ContainsFunc(candidates, func(other candidate) bool { return other.host == c.host }) {
			candidates = append(candidates, c)
		}
	}
	return probeAll(ctx, candidates), ctx.Err()
}

// offLimits matches programs that must not be probed. Databases log a request as an error or an attack. Debuggers may
// exit when their first client disconnects. A browser's debugging port can respond with a page.
var offLimits = regexp.MustCompile(`(?i)^(?:postgres|postmaster|mysqld|mariadbd|mongo[ds]|(?:redis|valkey)-server|memcached|` +
	`dlv|gdbserver|lldb-server|debugserver|chrom(?:e|ium)(?:$|[- ])|google chrome|headless_shell|firefox)`)

func (l listener) isOffLimits() bool {
	const debugpyPort = 5678
	return offLimits.MatchString(l.program) || l.address.Port() == debugpyPort && strings.HasPrefix(strings.ToLower(l.program), "python")
}

// isInWorktree reports whether dir is root or below it. A checkout inside root is another project, unless it is a submodule.
func isInWorktree(root, dir string) bool {
	// Read nothing outside root, because macOS may ask the user for permission.
	if !strings.HasPrefix(strings.ToLower(dir)+"/", strings.ToLower(root)+"/") {
		return false
	}
	who, err := home.Identify(dir, "")
	if err != nil {
		return false
	}
	for dir = who.Dir; dir != root; dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) || isSeparateCheckout(dir) {
			return false
		}
	}
	return true
}

func isSeparateCheckout(dir string) bool {
	dotGit := filepath.Join(dir, ".git")
	if _, err := os.Lstat(dotGit); err != nil {
		return false
	}
	link, _ := os.ReadFile(dotGit) // In a separate repository, .git is a folder and this is empty.
	gitDir := strings.TrimSpace(string(link))
	isSubmodule := strings.Contains(gitDir, "/modules/") && filepath.Base(filepath.Dir(gitDir)) != "worktrees"
	return !isSubmodule
}
