package settings

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// TOML sets keys in a table that has its own header, and removes whole tables. It does not support [Entry.InList].
type TOML struct{}

// Decode implements [Format].
func (TOML) Decode(content []byte) (map[string]any, error) {
	decoded := map[string]any{}
	err := toml.Unmarshal(content, &decoded)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := syntax.Position()
		err = fmt.Errorf("line %d, column %d: %s", line, column, strings.TrimPrefix(err.Error(), "toml: "))
	}
	return decoded, err
}

// statement is a table's header or a key with its value, and the whole lines that it takes up.
type statement struct {
	path       []string
	isHeader   bool
	start, end int
}

// statements lists the statements of a valid file.
func statements(content []byte) (found []statement) {
	var parser unstable.Parser
	var table []string
	for parser.Reset(content); parser.NextExpression(); {
		node := parser.Expression()
		var keys []string
		var span unstable.Range
		for key := node.Key(); key.Next(); {
			keys, span = append(keys, string(key.Node().Data)), key.Node().Raw
		}
		next := statement{isHeader: node.Kind != unstable.KeyValue}
		if next.isHeader {
			table, keys = keys, nil
		} else {
			span = node.Raw
		}
		next.path = slices.Concat(table, keys)
		next.start, next.end = bytes.LastIndexByte(content[:span.Offset], '\n')+1, len(content)
		if rest := bytes.IndexByte(content[span.Offset+span.Length:], '\n'); rest >= 0 {
			next.end = int(span.Offset+span.Length) + rest + 1
		}
		found = append(found, next)
	}
	return found
}

func hasPrefix(path, prefix []string) bool {
	return len(path) >= len(prefix) && slices.Equal(path[:len(prefix)], prefix)
}

// Set implements [Format].
func (t TOML) Set(content []byte, entry Entry) ([]byte, error) {
	decoded, err := t.Decode(content)
	current := Lookup(decoded, entry.Path...)
	if err != nil || current != nil && entry.Default || literal(current) == literal(entry.Value) {
		return content, err
	}
	table, eol := entry.Path[:len(entry.Path)-1], newline(content)
	line := entry.Path[len(table)] + " = " + literal(entry.Value) + eol
	start, end, inTable := -1, -1, false
	for _, s := range statements(content) {
		if s.isHeader {
			inTable = slices.Equal(s.path, table)
		}
		if inTable && slices.Equal(s.path, entry.Path) {
			start, end = s.start, s.end
			break
		}
		if inTable {
			start, end = s.end, s.end
		}
	}
	if start < 0 {
		start, end, line = len(content), len(content), "["+strings.Join(table, ".")+"]"+eol+line
		if len(content) > 0 {
			line = eol + line
		}
	}
	if start > 0 && content[start-1] != '\n' {
		line = eol + line
	}
	edited := slices.Concat(content[:start], []byte(line), content[end:])
	if _, err := t.Decode(edited); err != nil {
		return nil, needsHeader(table)
	}
	return edited, nil
}

// Remove implements [Format].
func (t TOML) Remove(content []byte, entry Entry) ([]byte, error) {
	if _, err := t.Decode(content); err != nil {
		return nil, err
	}
	content = bytes.Clone(content)
	blankLine := []byte(newline(content) + newline(content))
	for _, s := range slices.Backward(statements(content)) {
		if !hasPrefix(s.path, entry.Path) {
			continue
		}
		if s.isHeader && bytes.HasSuffix(content[:s.start], blankLine) {
			s.start -= len(blankLine) / 2
		}
		content = slices.Delete(content, s.start, s.end)
	}
	if decoded, err := t.Decode(content); err != nil || Lookup(decoded, entry.Path...) != nil {
		return nil, needsHeader(entry.Path)
	}
	return content, nil
}

func needsHeader(table []string) error {
	return fmt.Errorf("%s must be a table with the header [%[1]s], not inline or written as dotted keys", strings.Join(table, "."))
}
