package bigstack

import (
	"runtime/debug"
	"testing"
	"unsafe"
)

//go:noinline
func useStack(kilobytes int) byte {
	var frame [1 << 10]byte
	if kilobytes == 0 {
		return 0
	}
	frame[kilobytes] = useStack(kilobytes - 1)
	return frame[kilobytes/2]
}

// moves reports whether a new goroutine's stack has to move to hold 16 KB of calls.
func moves(prepare func()) bool {
	moved := make(chan bool)
	go func() {
		prepare()
		var local byte
		before := uintptr(unsafe.Pointer(&local))
		useStack(16)
		moved <- before != uintptr(unsafe.Pointer(&local))
	}()
	return <-moved
}

func TestAGrownStackStaysWhereItIs(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // A collection shrinks stacks.
	if !moves(func() {}) {
		t.Error("a new stack is large enough as it is, so this package can go")
	}
	if moves(func() { grow(0) }) {
		t.Error("the stack moved after it was grown")
	}
}
