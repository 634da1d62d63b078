// Package nopath hides PATH while the program is initialised. kardianos searches
// it for several service managers in its init, which every command would pay for.
//
// Go initialises packages in import-path order as their imports become ready.
// This one needs only syscall, so it runs before anything that needs os.
package nopath

import "syscall"

var path, wasSet = syscall.Getenv("PATH")

func init() {
	_ = syscall.Unsetenv("PATH") // It cannot fail.
}

// Restore is for the init of the package that imports kardianos.
func Restore() {
	if wasSet {
		_ = syscall.Setenv("PATH", path) // It came from the environment, so it is well formed.
	}
}
