package harness

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

func processes() []Process {
	entries, _ := os.ReadDir("/proc") // Always there on Linux.
	var all []Process
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		stat := procFile(pid, "stat")
		process, state := Process{PID: pid}, ""
		if _, err := fmt.Sscan(stat[strings.LastIndex(stat, ")")+1:], &state, &process.Parent); err == nil && state != "Z" {
			process.Command = strings.TrimSpace(strings.ReplaceAll(procFile(pid, "cmdline"), "\x00", " "))
			all = append(all, process)
		}
	}
	return all
}

// procFile is empty if the process has ended.
func procFile(pid int, name string) string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name))
	return string(text)
}

func hasSocket(pid int) bool {
	descriptors, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid)) // The pattern is well formed.
	return slices.ContainsFunc(descriptors, func(descriptor string) bool {
		target, _ := os.Readlink(descriptor)
		return strings.HasPrefix(target, "socket:")
	})
}
