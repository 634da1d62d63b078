// Package settings adds and removes entries in another program's JSON or TOML
// settings, and keeps every other byte, comments included. It does no I/O.
package settings

import (
	"bytes"
	"encoding/json"
	"reflect"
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

// Format edits one kind of file. An empty file is valid, and one that cannot be parsed is an error.
type Format interface {
	Decode(content []byte) (map[string]any, error)
	Set(content []byte, entry Entry) ([]byte, error)
	// Remove also removes the objects or lists that this leaves empty.
	Remove(content []byte, entry Entry) ([]byte, error)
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
