package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// alignment maps each old line to its number in the new version, or to one of the constants below.
type alignment []int

const (
	deleted  = -1 // with nothing in its place
	replaced = -2 // by a different number of lines
)

var hunkHeader = regexp.MustCompile(`(?m)^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@`)

// alignBothWays runs one diff from the top and another from the bottom. A diff has to guess which of several equal tags was added
// or removed, and these two diffs make opposite guesses.
func alignBothWays(before, after []string) ([2]alignment, error) {
	down, err := align(before, after)
	if err != nil {
		return [2]alignment{}, err
	}
	up, err := align(reversed(before), reversed(after))
	for i, line := range up {
		if line >= 0 {
			up[i] = len(after) - 1 - line
		}
	}
	return [2]alignment{down, reversed(up)}, err
}

func reversed[S ~[]E, E any](list S) S {
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}

// align pairs the lines that git's diff leaves unchanged. It also pairs the lines of a hunk whose old and new sides are equally long.
func align(before, after []string) (alignment, error) {
	diff, err := gitDiff(before, after)
	if err != nil {
		return nil, err
	}
	var lines alignment
	next := 0
	keepUpTo := func(end int) {
		for ; len(lines) < end; next++ {
			lines = append(lines, next)
		}
	}
	for _, hunk := range hunkHeader.FindAllStringSubmatch(diff, -1) {
		start, removed := hunkRange(hunk[1], hunk[2])
		_, added := hunkRange(hunk[3], hunk[4])
		if removed == added {
			continue
		}
		keepUpTo(start)
		fate := replaced
		if added == 0 {
			fate = deleted
		}
		lines = append(lines, slices.Repeat([]int{fate}, removed)...)
		next += added
	}
	keepUpTo(len(before))
	return lines, nil
}

// hunkRange counts lines from 0.
func hunkRange(first, length string) (start, count int) {
	start, _ = strconv.Atoi(first)
	count, err := strconv.Atoi(length)
	if err != nil {
		count = 1
	}
	return start - min(count, 1), count
}

func gitDiff(before, after []string) (string, error) {
	folder, err := os.MkdirTemp("", "realedits")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	for name, lines := range map[string][]string{"before": before, "after": after} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(strings.Join(lines, "\n")+"\n"), 0o600); err != nil {
			return "", err
		}
	}
	diff, err := git(folder, "diff", "--no-index", "--no-ext-diff", "--no-color", "--text", "--patience", "--no-indent-heuristic", "-U0", "before", "after")
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) && exit.ExitCode() == 1 {
		return diff, nil // They differ.
	}
	return diff, err
}

func git(folder string, arguments ...string) (string, error) {
	output, err := exec.Command("git", append([]string{"-C", folder}, arguments...)...).Output()
	if err != nil {
		err = fmt.Errorf("git %s in %s: %w", strings.Join(arguments, " "), folder, err)
	}
	return string(output), err
}
