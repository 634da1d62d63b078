package settings

import (
	"reflect"
	"strings"
	"testing"
)

var (
	command = Entry{Path: []string{"servers", "gloss", "command"}, Value: "/a b/<gloss>"}
	server  = Entry{Path: []string{"servers", "gloss"}}
	rule    = Entry{Path: []string{"permissions", "allow"}, Value: "ours", InList: true}
)

func must(t *testing.T) func([]byte, error) []byte {
	return func(content []byte, err error) []byte {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return content
	}
}

func TestSettingAndRemovingRestoresEveryByte(t *testing.T) {
	for format, files := range map[Format][]string{
		JSON{}: {
			"{}", "{}\n", `{"a":1}`, `{ "a": 1e3, "b": "\u00e9" }`, "{\r\n\t\"a\": 1\r\n}\r\n",
			"// top\n{\n  \"a\": 1 // about a\n}\n", "{\n  \"a\": 1, // about a\n}\n", "{\n  // nothing yet\n}", `{"a": 1 /* x */}`,
			`{"servers": {"other": {"command": "x"}}, "permissions": {"allow": ["theirs"], "deny": []}}`,
			"{\n    \"permissions\": {\n        \"allow\": [\n            \"theirs\", // why\n        ]\n    }\n}",
		},
		TOML{}: {
			"", "# mine\nmodel = 'x' # why\n", "a = 1\r\n", "[servers.other]\nargs = [\n  \"[servers.gloss]\",\n]\n\n# end\n",
			"text = '''\n[servers.gloss]\n'''\n", "[[list]]\na = 1\n",
		},
	} {
		for _, original := range files {
			set, removed := []Entry{command}, []Entry{server}
			if format == (JSON{}) {
				set, removed = append(set, rule), append(removed, rule)
			}
			content := []byte(original)
			for _, entry := range set {
				content = must(t)(format.Set(content, entry))
				if again := must(t)(format.Set(content, entry)); !reflect.DeepEqual(again, content) {
					t.Errorf("a second Set changed %q to %q", content, again)
				}
			}
			if decoded, err := format.Decode(content); err != nil || Lookup(decoded, command.Path...) != command.Value {
				t.Errorf("%q became %q (%v)", original, content, err)
			}
			for _, entry := range removed {
				content = must(t)(format.Remove(content, entry))
			}
			if string(content) != original {
				t.Errorf("%q came back as %q", original, content)
			}
		}
	}
}

func TestAnExistingServerKeepsItsOtherKeys(t *testing.T) {
	timeout := Entry{Path: []string{"servers", "gloss", "timeout"}, Value: 9, Default: true}
	for _, row := range []struct {
		format                  Format
		before, after, stripped string
	}{
		{
			JSON{},
			"{\"servers\": { // all\n\"gloss\": {\"command\": \"old\", \"timeout\": 1}, \"z\": 2}}",
			"{\"servers\": { // all\n\"gloss\": {\"command\": \"/a b/<gloss>\", \"timeout\": 1}, \"z\": 2}}",
			"{\"servers\": { // all\n \"z\": 2}}",
		},
		{
			TOML{},
			"[servers.\"gloss\"]\ncommand = [\n'old',\n]\n[servers.gloss.env]\nA = '1'\n\n# next\n[z]\n",
			"[servers.\"gloss\"]\ncommand = \"/a b/<gloss>\"\ntimeout = 9\n[servers.gloss.env]\nA = '1'\n\n# next\n[z]\n",
			"\n# next\n[z]\n",
		},
		{TOML{}, "a = 1", "a = 1\n\n[servers.gloss]\ncommand = \"/a b/<gloss>\"\ntimeout = 9\n", "a = 1\n"},
	} {
		content := must(t)(row.format.Set(must(t)(row.format.Set([]byte(row.before), command)), timeout))
		if string(content) != row.after {
			t.Errorf("%q became %q, want %q", row.before, content, row.after)
		}
		if content = must(t)(row.format.Remove(content, server)); string(content) != row.stripped {
			t.Errorf("removing left %q, want %q", content, row.stripped)
		}
	}
}

func TestWhatCannotBeEditedIsRefused(t *testing.T) {
	for _, row := range []struct {
		format        Format
		content, want string
		entry         Entry
	}{
		{JSON{}, "{\n\"a\": ", "line 2", command},
		{JSON{}, "[]", "not a JSON object", command},
		{JSON{}, `{"servers": []}`, "servers is not an object", command},
		{JSON{}, `{"permissions": {"allow": "all"}}`, "permissions.allow is not a list", rule},
		{TOML{}, "a = 1\nb = ", "line 2", command},
		{TOML{}, "servers = { other = {} }", "[servers.gloss]", command},
		{TOML{}, "[servers]\ngloss.args = []", "[servers.gloss]", command},
	} {
		if _, err := row.format.Set([]byte(row.content), row.entry); err == nil || !strings.Contains(err.Error(), row.want) {
			t.Errorf("%q: %v, want %q", row.content, err, row.want)
		}
	}
}

func TestUnusualButHarmlessFilesAreEdited(t *testing.T) {
	for format, files := range map[Format]map[string]string{ // each with the start that it must keep
		JSON{}: {
			"\uFEFF{}": "\uFEFF{", `{"servers": {}} // c`: `{"servers"`, "// only": "// only\n{", "/* only */\n": "/* only */\n{",
			`{"servers": null}`: `{"servers": {`, `{"servers": {"gloss": null}}`: `{"servers": {"gloss": {`,
		},
		TOML{}: {"\uFEFFa = 1\n": "\uFEFFa = 1\n"},
	} {
		format = KeepBOM{format}
		for original, start := range files {
			content := must(t)(format.Set([]byte(original), command))
			if decoded, _ := format.Decode(content); Lookup(decoded, command.Path...) != command.Value || !strings.HasPrefix(string(content), start) {
				t.Errorf("%q became %q", original, content)
			}
		}
	}
}
