package main

import (
	"hash/fnv"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"gloss/cmd/internal/harness"
)

// Page sizes are counted in elements. A smaller page is an app's empty shell.
const minPageSize, maxPageSize = 20, 3000

// edit is what one commit did to one page.
type edit struct {
	commit, path string
	*truth
}

var templateSyntax = regexp.MustCompile(`\{\{|\{%|<%|<\?php|@@include|<include |(?m)^<{7} `)

// edits returns one edited page from each of up to limit commits. The commits are chosen at random from the history up to tip.
func edits(t harness.T, clone, tip string, limit int) []edit {
	log, err := git(clone, "-c", "core.quotePath=false", "log", "--no-merges", "--no-renames", "--diff-filter=M", "--name-only", "--format=%x00%H", tip, "--", "*.html")
	harness.Must(t, err)
	var found []edit
	for _, entry := range shuffled(tip, strings.Split(log, "\x00")[1:]) {
		lines := strings.FieldsFunc(entry, func(r rune) bool { return r == '\n' })
		commit, paths := lines[0], shuffled(lines[0], lines[1:])
		for _, path := range paths[:min(len(paths), 3)] {
			before, after := pageAt(t, clone, commit+"^", path), pageAt(t, clone, commit, path)
			if before != nil && after != nil && !slices.Equal(before.lines, after.lines) {
				truth, err := newTruth(before, after)
				harness.Must(t, err)
				found = append(found, edit{commit, path, truth})
				break
			}
		}
		if len(found) == limit {
			break
		}
	}
	return found
}

// pageAt returns nil for a file that is not a complete page by itself.
func pageAt(t harness.T, clone, commit, path string) *page {
	source, err := git(clone, "cat-file", "blob", commit+":"+path)
	harness.Must(t, err)
	if !strings.Contains(source, "<body") || templateSyntax.MatchString(source) {
		return nil
	}
	p, err := parsePage(source)
	harness.Must(t, err)
	if len(p.elements) < minPageSize || len(p.elements) > maxPageSize {
		return nil
	}
	return p
}

// shuffled gives the same order for the same seed.
func shuffled[E any](seed string, list []E) []E {
	sum := fnv.New64()
	sum.Write([]byte(seed))
	list = slices.Clone(list)
	rand.New(rand.NewPCG(sum.Sum64(), 0)).Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}
