package socks

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"os"
	"strconv"
	"strings"
)

// fromThisUser looks up the owner of the caller's socket in the kernel's table. It returns false if the socket is not listed.
func fromThisUser(conn net.Conn) bool {
	// Reading the table is not atomic, and can skip a row while other sockets open and close.
	const tries = 3
	for range tries {
		table, err := os.Open("/proc/net/tcp")
		if err != nil {
			return false
		}
		uid, found := ownerOf(table, conn.RemoteAddr().(*net.TCPAddr), conn.LocalAddr().(*net.TCPAddr))
		table.Close()
		if found {
			return uid == strconv.Itoa(os.Geteuid())
		}
	}
	return false
}

func ownerOf(table io.Reader, from, to *net.TCPAddr) (uid string, found bool) {
	const established, uidColumn = "01", 7 // A socket that is closing is listed as root's.
	row := tableAddress(from) + " " + tableAddress(to) + " " + established + " "
	for lines := bufio.NewScanner(table); lines.Scan(); {
		if line := lines.Text(); strings.Contains(line, row) {
			if columns := strings.Fields(line); len(columns) > uidColumn {
				return columns[uidColumn], true
			}
		}
	}
	return "", false
}

func tableAddress(address *net.TCPAddr) string {
	return fmt.Sprintf("%08X:%04X", binary.NativeEndian.Uint32(address.IP.To4()), address.Port)
}
