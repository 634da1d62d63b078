package home

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// storedSpelling is a real path as the disk has it. A Mac's disk finds ~/code by the name ~/Code, and
// resolving links keeps the name as typed. A path that cannot be opened is left as it is.
func storedSpelling(path string) string {
	fd, err := unix.Open(path, unix.O_EVTONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return path
	}
	defer unix.Close(fd) //nolint:errcheck // Nothing was written.
	stored := new([unix.PathMax]byte)
	var pinner runtime.Pinner // The call takes the buffer's address as a number.
	pinner.Pin(stored)
	defer pinner.Unpin()
	if _, err := unix.FcntlInt(uintptr(fd), unix.F_GETPATH, int(uintptr(unsafe.Pointer(stored)))); err != nil {
		return path
	}
	return unix.ByteSliceToString(stored[:])
}
