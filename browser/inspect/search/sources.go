package search

// Tells an app's own sources from the files that merely look like them.

import (
	"path"
	"regexp"
	"strings"
)

// longestLines is the average length above which a file's lines were not written by a person.
const longestLines = 2000

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	// neverSource are folders of dependencies, tests and mock-ups.
	neverSource = setOf("node_modules bower_components site-packages __tests__ __mocks__ __snapshots__ __fixtures__ testdata " +
		"cypress storybook-static mockup mockups mock-up mock-ups _site _build htmlcov")
	// seldomSource are the same, unless they are a part of the app that happens to have that name.
	seldomSource = setOf("test tests spec specs e2e playwright fixture fixtures mock mocks stories storybook prototype prototypes " +
		"wireframe wireframes dist build builds out target obj coverage vendor staticfiles tmp")
	appFolders = setOf("views templates pages routes")
	// sketchFolders hold no page of the app's, though they may hold its components.
	sketchFolders = setOf("design designs sketches drafts")
	notSourceFile = regexp.MustCompile(`[._-](test|spec|stories|story|cy|min|bundle|fixture|mock|templ)\.|^test_|mock-?up|wireframe|prototype.*\.html?$`)
)

// isSource judges a file by its path, from the session's directory if it is inside that.
func (s *searcher) isSource(name string) bool {
	name = strings.ToLower(strings.TrimPrefix(s.absolute(name), s.files.Dir()+"/"))
	name = strings.TrimPrefix(name, strings.ToLower(s.files.Root())+"/")
	folders, base := path.Split(name)
	inApp := false
	for folder := range strings.SplitSeq(folders, "/") {
		isSketch := sketchFolders[folder] && strings.HasPrefix(path.Ext(base), ".htm")
		if neverSource[folder] || strings.HasPrefix(folder, ".") && folder != ".vitepress" || !inApp && (seldomSource[folder] || isSketch) {
			return false
		}
		inApp = inApp || appFolders[folder]
	}
	return !notSourceFile.MatchString(base)
}

func isMinified(text string) bool { return len(text) > longestLines*(strings.Count(text, "\n")+5) }
