// Package settings adds and removes entries in another program's JSON or TOML
// settings, and keeps every other byte, comments included. It does no I/O.
package settings

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// Entry is a value at a path of keys.
type Entry struct {
	Path  []string
	Value any
	// InList makes Value one item of the list at Path, which may have others.
	InList bool
	// Default leaves alone a value that is already there.
	Default bool
}

// String returns the path, and the value if there is one.
func (e Entry) String() string {
	path := strings.Join(e.Path, ".")
	if e.Value == nil {
		return path
	}
	return path + ": " + literal(e.Value)
}

// Format edits one kind of file. An empty file is valid, and one that cannot be parsed is an error.
type Format interface {
	Decode(content []byte) (map[string]any, error)
	Set(content []byte, entry Entry) ([]byte, error)
	// Remove also removes the objects or lists that this leaves empty.
	Remove(content []byte, entry Entry) ([]byte, error)
}

// KeepBOM lets a format's files start with a byte order mark, which is kept.
type KeepBOM struct{ Format }

var bom = []byte("\uFEFF")

// Decode implements [Format].
func (k KeepBOM) Decode(content []byte) (map[string]any, error) {
	return k.Format.Decode(bytes.TrimPrefix(content, bom))
}

// Set implements [Format].
func (k KeepBOM) Set(content []byte, entry Entry) ([]byte, error) {
	return editAfterBOM(k.Format.Set, content, entry)
}

// Remove implements [Format].
func (k KeepBOM) Remove(content []byte, entry Entry) ([]byte, error) {
	return editAfterBOM(k.Format.Remove, content, entry)
}

func editAfterBOM(edit func([]byte, Entry) ([]byte, error), content []byte, entry Entry) ([]byte, error) {
	rest := bytes.TrimPrefix(content, bom)
	edited, err := edit(rest, entry)
	return slices.Concat(content[:len(content)-len(rest)], edited), err
}

// Lookup is the value at a path of a decoded file, or nil.
func Lookup(value any, path ...string) any {
	for _, key := range path {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

// Equivalent reports whether two files differ at most in layout, comments and empty objects.
func Equivalent(format Format, a, b []byte) bool {
	first, errFirst := format.Decode(a)
	second, errSecond := format.Decode(b)
	return errFirst == nil && errSecond == nil && reflect.DeepEqual(withoutEmptyObjects(first), withoutEmptyObjects(second))
}

func withoutEmptyObjects(object map[string]any) map[string]any {
	for key, value := range object {
		if child, ok := value.(map[string]any); ok && len(withoutEmptyObjects(child)) == 0 {
			delete(object, key)
		}
	}
	return object
}

// literal writes a string, number, boolean or list of those in the form that JSON and TOML share.
func literal(value any) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // The values are plain data.
	return string(bytes.TrimSpace(out.Bytes()))
}

// newline is the line ending that the file uses.
func newline(content []byte) string {
	if bytes.Contains(content, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}
