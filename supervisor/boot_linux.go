package supervisor

import (
	"os"
	"strings"
)

// bootID differs from one start of the machine to the next. Where it cannot be read, every start looks the same.
func bootID() string {
	id, _ := os.ReadFile("/proc/sys/kernel/random/boot_id")
	return strings.TrimSpace(string(id))
}
