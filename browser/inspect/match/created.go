package match

// Reads an element that a script builds with createElement as if it were a tag.

import (
	"regexp"
	"strings"
)

// creationReach is how far after its creation an element's properties are looked for.
const creationReach = 800

var (
	creation = regexp.MustCompile("([\\w$.]+)\\s*=\\s*(document\\.createElement\\(['\"`]([\\w-]+)['\"`]\\))")
	// setting has the variable, the property or the attribute that is set, and the value if it is one plain string.
	setting = regexp.MustCompile(`([\w$.]+?)\.(?:setAttribute\(['"]([\w-]+)['"],|classList\.(add)\(|(\w+)\s*=)\s*(?:['"]([^'"\n]*)['"]\s*(?:[;)\n]|$))?`)
)

func (f *File) addCreatedElements() {
	if !strings.Contains(f.text, "document.createElement(") {
		return
	}
	for _, at := range creation.FindAllStringSubmatchIndex(f.text, -1) {
		variable, after := f.text[at[2]:at[3]], f.text[at[1]:min(len(f.text), at[1]+creationReach)]
		after, _, _ = strings.Cut(after, " "+variable+" = ")
		n := &node{kind: element, tag: f.text[at[6]:at[7]], start: at[4], end: at[5], spread: true, parent: &node{kind: block}}
		n.parent.children = []*node{n}
		content := &node{kind: hole}
		for _, set := range setting.FindAllStringSubmatch(after, -1) {
			name, value := strings.ToLower(set[2]+set[3]+set[4]), set[5]
			switch {
			case set[1] != variable:
			case isOneOf(name, "textcontent innertext") && value != "":
				n.children = append(n.children, &node{kind: text, text: squeeze(value)})
			case isOneOf(name, "classname class add"):
				n.attrs = append(n.attrs, attribute{name: "class", value: value + " " + string(markHole), optional: name == "add"})
			case value != "":
				n.attrs = append(n.attrs, attribute{name: name, value: value, optional: name != "id"})
			}
		}
		n.children = append(n.children, content)
		f.tags = append(f.tags, n)
	}
}
