//go:build !linux

package harness

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
)

func processes() []Process {
	table, _ := exec.Command("ps", "-axww", "-o", "pid=,ppid=,stat=,command=").Output() // Part of the system.
	var all []Process
	for line := range strings.Lines(string(table)) {
		process, state := Process{}, ""
		if _, err := fmt.Sscan(line, &process.PID, &process.Parent, &state); err == nil && state[0] != 'Z' {
			process.Command = strings.Join(strings.Fields(line)[3:], " ")
			all = append(all, process)
		}
	}
	return all
}

func hasSocket(pid int) bool {
	return exec.Command("lsof", "-a", "-p", strconv.Itoa(pid), "-i", "TCP").Run() == nil
}
