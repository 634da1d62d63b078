// Package rodflag stops rod from reading the command line. Its defaults package
// does so in init, and panics on words such as "--rod=x" in an agent's summary.
//
// Go initialises packages in import-path order as their imports become ready.
// This one needs only syscall, so it runs before anything that needs os.
package rodflag

import "syscall"

func init() {
	_ = syscall.Setenv("DISABLE_ROD_FLAG", "1") // Fails only for a malformed name.
}
