package supervisor

import "syscall"

// bootID differs from one start of the machine to the next. Where it cannot be read, every start looks the same.
func bootID() string {
	id, _ := syscall.Sysctl("kern.bootsessionuuid")
	return id
}
