package supervisor

import (
	"os"
	"strings"
)

// bootID identifies the current boot of the machine. It is always "" if it cannot be read.
func bootID() string {
	id, _ := os.ReadFile("/proc/sys/kernel/random/boot_id")
	return strings.TrimSpace(string(id))
}
