package inspect

import (
	"net/url"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"gloss/browser/redact"
)

// maxFile is the length of the longest path that a system allows.
const maxFile = 4096

// pathOf turns a source name from a source map into a path. The path is absolute if the name gives enough information,
// and otherwise relative to the dev server's directory.
func pathOf(source string) string {
	scheme, rest, isURL := strings.Cut(source, "://")
	if !isURL {
		return source
	}
	_, rest, _ = strings.Cut(rest, "/") // The host, or webpack's name for the build.
	rest, _, _ = strings.Cut(rest, "?")
	if unescaped, err := url.PathUnescape(rest); err == nil {
		rest = unescaped
	}
	if outside, isOutsideRoot := strings.CutPrefix(rest, "@fs/"); isOutsideRoot || scheme == "file" {
		return "/" + outside
	}
	return rest
}

// locationOf returns a file's location as the agent should see it, or the zero location if file is not a valid path.
func locationOf(file, dir string) location {
	if file == "" || !utf8.ValidString(file) || strings.ContainsFunc(file, unicode.IsControl) {
		return location{}
	}
	file = path.Clean(strings.TrimPrefix(file, "[project]/")) // Turbopack's name for its root.
	if dir != "" {
		file = strings.TrimPrefix(file, strings.TrimSuffix(dir, "/")+"/")
	}
	library := strings.Contains("/"+file, "/node_modules/")
	if len(file) > maxFile {
		file = ""
	}
	return location{file: redact.Secrets(file), library: library}
}

func (p location) at(written position) location {
	if p.file != "" {
		p.line, p.column, p.excerpt = written.line, written.column, written.excerpt()
	}
	return p
}

// isLibraryURL recognises a library's script by its URL, which avoids fetching its large source map.
func isLibraryURL(address string) bool {
	return strings.Contains(address, "/node_modules")
}

func isWebURL(address string) bool {
	return strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://")
}
