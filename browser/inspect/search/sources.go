package search

// Distinguishes an app's source files from tests, mock-ups, dependencies and build output.

import (
	"path"
	"strings"

	"gloss/browser/internal/lazyregexp"
)

// longestLines is the average line length above which a file counts as minified.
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
	// seldomSource folders are skipped too, unless they are inside one of appFolders.
	seldomSource = setOf("test tests spec specs e2e playwright fixture fixtures mock mocks stories storybook prototype prototypes " +
		"wireframe wireframes dist build builds out target obj coverage vendor staticfiles tmp")
	appFolders = setOf("views templates pages routes")
	// sketchFolders hold HTML mock-ups rather than the app's pages, though they may hold its components.
	sketchFolders = setOf("design designs sketches drafts")
	notSourceFile = lazyregexp.New(`[._-](test|spec|stories|story|cy|min|bundle|fixture|mock|templ)\.|^test_|mock-?up|wireframe|prototype.*\.html?$`)
)

// isSource decides from a file's path whether it is app source. It uses the path relative to the session's directory if
// the file is inside that.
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
	return !notSourceFile().MatchString(base)
}

func isMinified(text string) bool { return len(text) > longestLines*(strings.Count(text, "\n")+5) }
