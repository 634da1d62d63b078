package supervisor

import "syscall"

// bootID identifies the current boot of the machine. It is always "" if it cannot be read.
func bootID() string {
	id, _ := syscall.Sysctl("kern.bootsessionuuid")
	return id
}
