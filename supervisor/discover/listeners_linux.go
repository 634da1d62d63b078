package discover

import (
	"context"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// listeners lists the listening sockets of this network namespace. Ports in other namespaces cannot be reached from here.
func listeners(_ context.Context, inWorktree func(dir string) bool) (all []listener, err error) {
	ipv4, err := os.ReadFile("/proc/net/tcp")
	if err != nil {
		return nil, err
	}
	ipv6, _ := os.ReadFile("/proc/net/tcp6") // It is absent where IPv6 is turned off.
	owners, err := socketOwners(inWorktree)
	if err != nil {
		return nil, err
	}
	const addressColumn, stateColumn, inodeColumn, listening = 1, 3, 9, "0A"
	for line := range strings.Lines(string(ipv4) + string(ipv6)) {
		if columns := strings.Fields(line); len(columns) > inodeColumn && columns[stateColumn] == listening {
			l := owners["socket:["+columns[inodeColumn]+"]"]
			if l.address = parseTableAddress(columns[addressColumn]); l.address.IsValid() {
				all = append(all, l)
			}
		}
	}
	return all, nil
}

// socketOwners maps the link text of each file descriptor to its process, for this user's processes in the worktree. It
// skips a process that exits meanwhile or cannot be read.
func socketOwners(inWorktree func(dir string) bool) (map[string]listener, error) {
	entries, err := os.ReadDir("/proc")
	owners := map[string]listener{}
	for _, entry := range entries {
		pid, notProcess := strconv.Atoi(entry.Name())
		if notProcess != nil {
			continue
		}
		if info, err := entry.Info(); err != nil || int(info.Sys().(*syscall.Stat_t).Uid) != os.Geteuid() {
			continue
		}
		proc := fmt.Sprintf("/proc/%d/", pid)
		dir, err := os.Readlink(proc + "cwd")
		if err != nil || !inWorktree(dir) {
			continue
		}
		program, _ := os.ReadFile(proc + "comm")
		descriptors, _ := os.ReadDir(proc + "fd")
		for _, descriptor := range descriptors {
			if link, err := os.Readlink(proc + "fd/" + descriptor.Name()); err == nil && owners[link].pid == 0 {
				owners[link] = listener{pid: pid, program: strings.TrimSpace(string(program)), dir: dir}
			}
		}
	}
	return owners, err
}

// parseTableAddress parses an address such as 0100007F:0BB8. The IP is written as 32-bit words in the machine's byte order.
func parseTableAddress(text string) netip.AddrPort {
	ipText, portText, _ := strings.Cut(text, ":")
	raw, _ := hex.DecodeString(ipText) // Malformed text gives an invalid address.
	for i := 0; i+4 <= len(raw); i += 4 {
		binary.NativeEndian.PutUint32(raw[i:], binary.BigEndian.Uint32(raw[i:]))
	}
	ip, _ := netip.AddrFromSlice(raw)
	port, _ := strconv.ParseUint(portText, 16, 16)
	return netip.AddrPortFrom(ip.Unmap(), uint16(port))
}
