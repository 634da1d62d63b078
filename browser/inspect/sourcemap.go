package inspect

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/go-sourcemap/sourcemap"
)

// Limits that keep a small map from growing large in memory.
const (
	maxMapBytes = 3 * maxDownload // of all the maps that one loader reads
	maxObjects  = 500_000
	maxSources  = 50_000
	maxPrefix   = 1 << 10 // the length of the URL and root that are prepended to each source's name
)

// A mapLoader loads and caches source maps. It is not safe for concurrent use.
type mapLoader struct {
	server server
	loaded map[[2]string]sourceMap
	bytes  int
}

func newMapLoader(r Request) *mapLoader {
	return &mapLoader{server: server{originOf(r.FrameURL), r.Dial}, loaded: map[[2]string]sourceMap{}}
}

// load returns the source map that a script or style sheet refers to. It is empty if it cannot be loaded.
func (l *mapLoader) load(ctx context.Context, ownerURL, mapURL string) sourceMap {
	key := [2]string{ownerURL, mapURL}
	m, known := l.loaded[key]
	if !known && l.bytes < maxMapBytes {
		base, data := l.read(ctx, ownerURL, mapURL)
		l.bytes += len(data)
		m = parseMap(base, data)
		l.loaded[key] = m
	}
	return m
}

// read returns a map's JSON, and the URL to which its sources are relative.
func (l *mapLoader) read(ctx context.Context, ownerURL, mapURL string) (base string, data []byte) {
	if mapURL == "" || len(mapURL) > maxDownload {
		return "", nil
	}
	if strings.HasPrefix(mapURL, "data:") {
		_, encoded, _ := strings.Cut(mapURL, ";base64,")
		data, _ = base64.StdEncoding.DecodeString(encoded) // Bad data fails to parse later.
		return ownerURL, data
	}
	base = resolve(ownerURL, mapURL)
	data, _ = l.server.get(ctx, base) // After an error there is no data to parse.
	return base, data
}

func resolve(base, reference string) string {
	from, err := url.Parse(base)
	if err != nil {
		return reference
	}
	to, err := from.Parse(reference)
	if err != nil {
		return reference
	}
	return to.String()
}

// A sourceMap is a list of sections; a plain map has one. Each section is decoded on demand, because Turbopack's maps
// have hundreds, and the library rejects a whole map if one section is empty.
type sourceMap []*section

type section struct {
	Offset struct{ Line, Column int }
	Map    struct {
		SourceRoot     string
		Sources        []string
		SourcesContent []string
		Mappings       string
	}
	decoded *sourcemap.Consumer
}

func parseMap(base string, data []byte) sourceMap {
	var indexed struct{ Sections sourceMap }
	if bytes.Count(data, []byte("{")) > maxObjects || json.Unmarshal(data, &indexed) != nil {
		return nil
	}
	m := slices.DeleteFunc(indexed.Sections, func(s *section) bool { return s == nil })
	if len(m) == 0 {
		if m = (sourceMap{{}}); json.Unmarshal(data, &m[0].Map) != nil {
			return nil
		}
	}
	base, _, _ = strings.Cut(base, "?")
	sources := 0
	for _, section := range m {
		if sources += len(section.Map.Sources); sources > maxSources || len(base)+len(section.Map.SourceRoot) > maxPrefix {
			return nil
		}
		for i, source := range section.Map.Sources {
			section.Map.Sources[i] = sourceName(base, section.Map.SourceRoot, source)
		}
	}
	return m
}

// sourceName turns a source's name into a URL or an absolute path, if it can. In a dev server's map, "/…" is a file path.
func sourceName(base, root, source string) string {
	if root != "" && !strings.Contains(source, "://") && !path.IsAbs(source) {
		source = strings.TrimSuffix(root, "/") + "/" + source
	}
	switch {
	case strings.Contains(source, "://") || path.IsAbs(source):
		return source
	case path.IsAbs(base):
		return path.Join(path.Dir(base), source)
	default:
		return resolve(base, (&url.URL{Path: source}).String())
	}
}

// original maps a generated line and column, both from 1.
func (m sourceMap) original(line, column int) position {
	for _, section := range slices.Backward(m) {
		switch first := section.Offset.Line + 1; {
		case line > first:
			return section.original(line-section.Offset.Line, column-1)
		case line == first && column > section.Offset.Column:
			return section.original(1, column-1-section.Offset.Column)
		}
	}
	return position{}
}

func (s *section) original(line, column int) position {
	// For a line with no mappings, the library would answer with an earlier line's.
	if !s.mapsLine(line) || s.decoded == nil && !s.decode() {
		return position{}
	}
	found := s.nearest(line, column)
	found.text = sourceMap{s}.textOf(found.source)
	return found
}

func (s *section) decode() bool {
	data, err := json.Marshal(map[string]any{"sources": s.Map.Sources, "mappings": s.Map.Mappings})
	if err == nil {
		s.decoded, err = sourcemap.Parse("", data)
	}
	return err == nil
}

func (s *section) nearest(line, column int) (found position) {
	defer func() { _ = recover() }() // The library does not check a mapping's indexes.
	source, _, line, column, ok := s.decoded.Source(line, column)
	if !ok {
		return position{}
	}
	return position{source: source, line: line, column: column + 1}
}

func (s *section) mapsLine(line int) bool {
	lines := strings.SplitN(s.Map.Mappings, ";", line+1)
	return line >= 1 && line <= len(lines) && lines[line-1] != ""
}

// textOf returns a source's whole text, if the map has it.
func (m sourceMap) textOf(source string) string {
	for _, section := range m {
		if i := slices.Index(section.Map.Sources, source); i >= 0 && i < len(section.Map.SourcesContent) {
			return section.Map.SourcesContent[i]
		}
	}
	return ""
}
