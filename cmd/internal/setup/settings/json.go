package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// JSON is JSON that may have comments and trailing commas.
type JSON struct{}

func parseJSON(content []byte) (hujson.Value, error) {
	root, err := hujson.Parse(bytes.Clone(content))
	// The parser needs a line comment to end with a newline, and a value in a file that is empty or has only comments.
	eol := newline(content)
	for _, ending := range []string{eol, "{}" + eol, eol + "{}" + eol} {
		if err == nil {
			break
		}
		if completed, stillInvalid := hujson.Parse(slices.Concat(content, []byte(ending))); stillInvalid == nil {
			root, err = completed, nil
		}
	}
	if err != nil {
		return root, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	if _, ok := root.Value.(*hujson.Object); !ok {
		return root, errors.New("it is not a JSON object")
	}
	return root, nil
}

// Decode implements [Format].
func (JSON) Decode(content []byte) (map[string]any, error) {
	root, err := parseJSON(content)
	decoded, _ := plain(root).(map[string]any)
	return decoded, err
}

func plain(value hujson.Value) (decoded any) {
	value = value.Clone()
	value.Standardize()
	_ = json.Unmarshal(value.Pack(), &decoded) // It has been parsed already.
	return decoded
}

func holds(value hujson.Value, want any) bool { return literal(plain(value)) == literal(want) }

// memberIndex returns the index of the last member with that name, which overrides any earlier ones, or -1.
func memberIndex(object *hujson.Object, name string) int {
	for i, member := range slices.Backward(object.Members) {
		if holds(member.Name, name) {
			return i
		}
	}
	return -1
}

var firstIndent = regexp.MustCompile(`(?m)^([ \t]+)"`)

// Set implements [Format].
func (JSON) Set(content []byte, entry Entry) ([]byte, error) {
	root, err := parseJSON(content)
	if err != nil {
		return nil, err
	}
	unit := "  "
	if match := firstIndent.FindSubmatch(content); match != nil {
		unit = string(match[1])
	}
	lineAt := func(depth int) string { return newline(content) + strings.Repeat(unit, depth) }
	wanted, _ := hujson.Parse([]byte(literal(entry.Value))) // It is JSON.

	value, existed := &root, true
	for depth, key := range entry.Path {
		object, ok := value.Value.(*hujson.Object)
		if !ok {
			return nil, fmt.Errorf("%s is not an object", strings.Join(entry.Path[:depth], "."))
		}
		if memberIndex(object, key) < 0 {
			added := hujson.ObjectMember{Name: hujson.Value{Value: hujson.String(key)}, Value: hujson.Value{BeforeExtra: []byte(" "), Value: &hujson.Object{}}}
			var last *hujson.Value
			if count := len(object.Members); count > 0 {
				last = &object.Members[count-1].Value
			}
			added.Name.BeforeExtra, added.Value.AfterExtra = makeRoom(last, &object.AfterExtra, lineAt(depth+1), lineAt(depth))
			object.Members, existed = append(object.Members, added), false
		}
		if value = &object.Members[memberIndex(object, key)].Value; holds(*value, nil) {
			value.Value, existed = &hujson.Object{}, false
		}
	}

	if !entry.InList {
		if !existed || !entry.Default && !holds(*value, entry.Value) {
			value.Value = wanted.Value
		}
		return root.Pack(), nil
	}
	if !existed {
		value.Value = &hujson.Array{}
	}
	list, ok := value.Value.(*hujson.Array)
	if !ok {
		return nil, fmt.Errorf("%s is not a list", strings.Join(entry.Path, "."))
	}
	if !slices.ContainsFunc(list.Elements, func(item hujson.Value) bool { return holds(item, entry.Value) }) {
		var last *hujson.Value
		if count := len(list.Elements); count > 0 {
			last = &list.Elements[count-1]
		}
		wanted.BeforeExtra, wanted.AfterExtra = makeRoom(last, &list.AfterExtra, lineAt(len(entry.Path)+1), lineAt(len(entry.Path)))
		list.Elements = append(list.Elements, wanted)
	}
	return root.Pack(), nil
}

// makeRoom returns the whitespace and comments to put around a new last item of an object or list. closing is the text
// before the closing bracket. A comment there stays next to the item that it describes.
func makeRoom(last *hujson.Value, closing *hujson.Extra, itemLine, closingLine string) (before, after hujson.Extra) {
	if last != nil && last.AfterExtra != nil {
		after = hujson.Extra{} // This keeps a trailing comma.
	}
	comments, space := splitTrailingSpace(*closing)
	switch {
	case strings.Contains(space, "\n"):
		*closing = hujson.Extra(space)
	case last == nil:
		*closing = hujson.Extra(closingLine)
	default: // The items share a line.
		*closing, itemLine = hujson.Extra(space), " "
	}
	return hujson.Extra(comments + itemLine), after
}

func splitTrailingSpace(extra hujson.Extra) (comments, space string) {
	comments = strings.TrimRight(string(extra), " \t\r\n")
	return comments, string(extra[len(comments):])
}

// Remove implements [Format].
func (JSON) Remove(content []byte, entry Entry) ([]byte, error) {
	root, err := parseJSON(content)
	if err != nil || !removeFrom(&root, entry) {
		return content, err
	}
	return root.Pack(), nil
}

// removeFrom reports whether the entry was in value.
func removeFrom(value *hujson.Value, entry Entry) (removed bool) {
	switch container := value.Value.(type) {
	case *hujson.Array:
		at := slices.IndexFunc(container.Elements, func(item hujson.Value) bool { return holds(item, entry.Value) })
		if len(entry.Path) > 0 || at < 0 {
			return false
		}
		container.Elements = removeItem(container.Elements, at, &container.AfterExtra,
			func(item *hujson.Value) (before, after *hujson.Extra) { return &item.BeforeExtra, &item.AfterExtra })
		return true
	case *hujson.Object:
		if len(entry.Path) == 0 {
			return false
		}
		at := memberIndex(container, entry.Path[0])
		if at < 0 {
			return false
		}
		if entry.Path = entry.Path[1:]; len(entry.Path) > 0 || entry.InList {
			child := &container.Members[at].Value
			removed = removeFrom(child, entry)
			if text := (hujson.Value{Value: child.Value}).String(); !removed || text != "{}" && text != "[]" {
				return removed
			}
		}
		container.Members = removeItem(container.Members, at, &container.AfterExtra,
			func(member *hujson.ObjectMember) (before, after *hujson.Extra) {
				return &member.Name.BeforeExtra, &member.Value.AfterExtra
			})
		return true
	}
	return false
}

// removeItem keeps the comments before the item, and the presence or absence of a trailing comma.
func removeItem[Item any](items []Item, at int, closing *hujson.Extra, around func(*Item) (before, after *hujson.Extra)) []Item {
	before, after := around(&items[at])
	comments, space := splitTrailingSpace(*before)
	following := closing
	if at+1 < len(items) {
		following, _ = around(&items[at+1])
	} else if at > 0 { // A last item has a trailing comma if the text after it is not nil.
		_, previous := around(&items[at-1])
		if *after == nil {
			comments, *previous = string(*previous)+comments, nil
		} else if *previous == nil {
			*previous = hujson.Extra{}
		}
	}
	if comments != "" && !bytes.HasPrefix(bytes.TrimLeft(*following, "\r"), []byte("\n")) && strings.Contains(space, "\n") {
		comments += space // A line comment must still end with a newline.
	}
	*following = hujson.Extra(comments + string(*following))
	if len(items) == 1 && len(bytes.TrimSpace(*closing)) == 0 {
		*closing = nil
	}
	return slices.Delete(items, at, at+1)
}
