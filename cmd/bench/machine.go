package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

func describeMachine(t harness.T) string {
	chromium, err := browsertest.Find()
	harness.Must(t, err)
	version, err := exec.Command(chromium, "--version").Output()
	harness.Must(t, err)
	return fmt.Sprintf("%d cores of %s, %.0f GB; %s; %s", runtime.NumCPU(), field("/proc/cpuinfo", "model name"),
		number("/proc/meminfo", "MemTotal")/(1<<20), runtime.Version(), strings.TrimSpace(string(version)))
}

// memory is the proportional set size, in MB, of some processes and their descendants. A shared page counts once.
func memory(pids []int) (total float64) {
	for _, pid := range pids {
		for _, process := range harness.Family(pid) {
			total += number(fmt.Sprintf("/proc/%d/smaps_rollup", process.PID), "Pss") / 1024
		}
	}
	return total
}

// processorTime is the CPU time of a process and its descendants, in milliseconds.
func processorTime(pid int) (total float64) {
	for _, process := range harness.Family(pid) {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", process.PID)) // The pattern is well formed.
		for _, thread := range threads {
			var nanoseconds float64
			text, _ := os.ReadFile(thread) // A thread that has ended counts as 0.
			_, _ = fmt.Sscan(string(text), &nanoseconds)
			total += nanoseconds / 1e6
		}
	}
	return total
}

// residentMemory is in MB, and counts shared pages in full.
func residentMemory(pid int) float64 {
	return number(fmt.Sprintf("/proc/%d/status", pid), "VmRSS") / 1024
}

// wakeUps counts the times that a process's threads have gone back to sleep.
func wakeUps(pid int) (total float64) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/status", pid)) // The pattern is well formed.
	for _, thread := range threads {
		total += number(thread, "voluntary_ctxt_switches")
	}
	return total
}

// field reads a "name: value" line. It is empty if the file's process has ended.
func field(path, name string) string {
	text, _ := os.ReadFile(path)
	if match := regexp.MustCompile(`(?m)^` + name + `\s*:\s*(.*)$`).FindSubmatch(text); match != nil {
		return string(match[1])
	}
	return ""
}

func number(path, name string) float64 {
	value, _ := strconv.ParseFloat(strings.TrimSuffix(field(path, name), " kB"), 64) // 0 for an empty field.
	return value
}
