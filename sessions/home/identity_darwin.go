package home

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// storedSpelling returns a path in the letter case stored on disk. A Mac's disk is case-insensitive, and resolving
// links keeps the case as typed. A path that cannot be opened is returned unchanged.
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
