// Package bigstack grows the main goroutine's stack while that is still empty.
//
// Libraries' initialisers would grow it twice from deep inside. Moving a stack looks up every function on it, and in a
// process that has just started each lookup is a page fault: together a twentieth of `gloss status`.
//
// The package imports nothing, so that it is initialised before them.
package bigstack

func init() { grow(0) }

// grow has a frame that takes a stack of 32 KB. The index keeps the compiler from leaving it out.
//
//go:noinline
func grow(index int) byte {
	var frame [20 << 10]byte
	return frame[index]
}
