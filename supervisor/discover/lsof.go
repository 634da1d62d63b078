package discover

// Reading the output of lsof. Only macOS runs it, but the tests run everywhere.

import (
	"net/netip"
	"regexp"
	"strconv"
	"strings"
)

// lsofFile is an open file, as `lsof -Fpcftn` prints it.
type lsofFile struct {
	pid                 int
	program, kind, name string
}

// lsofEscape matches how lsof prints a backslash, and a byte that its locale cannot show.
var lsofEscape = regexp.MustCompile(`\\(?:x[0-9a-f]{2}|\\)`)

func parseLsof(output string) (files []lsofFile) {
	var file lsofFile
	for line := range strings.Lines(output) {
		value := lsofEscape.ReplaceAllStringFunc(strings.TrimSuffix(line[1:], "\n"), func(escape string) string {
			plain, _ := strconv.Unquote(`"` + escape + `"`) // Go has the same escapes.
			return plain
		})
		switch line[0] {
		case 'p':
			file.pid, _ = strconv.Atoi(value)
		case 'c':
			file.program = value
		case 't':
			file.kind = value
		case 'n':
			file.name = value
			files = append(files, file)
		}
	}
	return files
}

// lsofListeners joins listening sockets with the working directories of their processes.
func lsofListeners(sockets, dirs []lsofFile, inWorktree func(dir string) bool) (all []listener) {
	owners := map[int]listener{}
	for _, dir := range dirs {
		if inWorktree(dir.name) {
			owners[dir.pid] = listener{pid: dir.pid, program: dir.program, dir: dir.name}
		}
	}
	for _, socket := range sockets {
		wildcard := "0.0.0.0"
		if socket.kind == "IPv6" {
			wildcard = "[::]"
		}
		if address, err := netip.ParseAddrPort(strings.Replace(socket.name, "*", wildcard, 1)); err == nil {
			l := owners[socket.pid]
			l.address = netip.AddrPortFrom(address.Addr().Unmap(), address.Port())
			all = append(all, l)
		}
	}
	return all
}
