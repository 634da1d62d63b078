package harness

import (
	"fmt"
	"os"
	"runtime"
	"sync"
)

// Program lets a command use the harness as a test would:
//
//	os.Exit(harness.Main(harness.Program(run)))
type Program func(t T)

// Run runs the program and its clean-ups, and returns 1 if either failed.
func (p Program) Run() int {
	if !Scope(p) {
		return 1
	}
	return 0
}

// Scope runs part of a program with clean-ups of its own, like a subtest, and reports whether it passed.
func Scope(part func(t T)) bool {
	var s scope
	s.run(func() { part(&s) })
	for len(s.cleanups) > 0 {
		last := s.cleanups[len(s.cleanups)-1]
		s.cleanups = s.cleanups[:len(s.cleanups)-1]
		s.run(last)
	}
	return !s.failed
}

type scope struct {
	mu       sync.Mutex
	failed   bool
	cleanups []func()
}

// run calls step in a goroutine of its own, so that Fatalf ends only the step.
func (s *scope) run(step func()) {
	var running sync.WaitGroup
	running.Go(step)
	running.Wait()
}

func (s *scope) Helper() {}

func (s *scope) Logf(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }

func (s *scope) Errorf(format string, args ...any) {
	s.Logf("FAIL: "+format, args...)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failed = true
}

func (s *scope) Fatalf(format string, args ...any) {
	s.Errorf(format, args...)
	runtime.Goexit()
}

func (s *scope) Failed() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.failed
}

func (s *scope) Cleanup(undo func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cleanups = append(s.cleanups, undo)
}
