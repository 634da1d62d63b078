package socks

import (
	"fmt"
	"net"
	"strings"
	"testing"
)

func TestTheCallerIsTheOwnerOfItsOwnEnd(t *testing.T) {
	address := func(port int) *net.TCPAddr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port} }
	row := func(from, to int, state string, uid int) string {
		return fmt.Sprintf("  1: %s %s %s 00000000:00000000 00:00000000 00000000 %5d        0 42\n", tableAddress(address(from)), tableAddress(address(to)), state, uid)
	}
	const proxy, stranger, gone = 1080, 40000, 40001
	table := row(proxy, stranger, "01", 1000) + row(stranger, proxy, "01", 1001) + row(proxy, gone, "08", 1000) + row(gone, proxy, "05", 0)
	for caller, want := range map[int]string{stranger: "1001", gone: ""} {
		if uid, found := ownerOf(strings.NewReader(table), address(caller), address(proxy)); uid != want || found != (want != "") {
			t.Errorf("port %d: got %q, %v", caller, uid, found)
		}
	}
}
