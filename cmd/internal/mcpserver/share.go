package mcpserver

// Sending one picture for all the comments that were written on the same view.

import (
	"image"
	"os"
	"slices"
	"strings"

	"gloss/cmd/internal/mcpserver/views"
)

// maxCompared limits how many pictures are decoded, to save time. maxHeld limits how many decoded pictures stay in memory.
const maxCompared, maxHeld = 60, 8

// scene says how a picture may be compared with others.
type scene struct {
	elements int     // how many are outlined in it, at most
	scale    float64 // see [views.Read]
}

// asScene marks a picture as shareable between comments. cssWidth is the width of the reviewer's window, or 0 for a
// picture without the bar.
func asScene(pictures []picture, elements, cssWidth int) []picture {
	if len(pictures) == 1 && pictures[0].part.Dx()*pictures[0].part.Dy() > cheapPixels { // Slices stay as they are.
		pictures[0].scene = &scene{elements: elements}
		if cssWidth > 0 {
			pictures[0].scene.scale = float64(pictures[0].part.Dx()) / float64(cssWidth)
		}
	}
	return pictures
}

// shareViews merges pictures that show the same view. It keeps the first picture, and gives it the outlines of all of them.
func shareViews(pictures []picture) (distinct []picture) {
	type held struct {
		views.View
		index int // in distinct
	}
	var recent []held
	compared := 0
	for _, p := range pictures {
		hasPeer := p.scene != nil && slices.ContainsFunc(pictures, func(other picture) bool {
			return other.scene != nil && other.scene != p.scene && other.part == p.part
		})
		view, ok := views.View{}, false
		if hasPeer && compared < maxCompared {
			compared++
			view, ok = p.readView()
		}
		if !ok {
			distinct = append(distinct, p)
			continue
		}
		p.shared = []views.Labelled{{Label: p.about, Outlines: view.Outlines}}
		if i := slices.IndexFunc(recent, func(h held) bool { return h.Same(view) }); i >= 0 {
			first := &distinct[recent[i].index]
			first.shared, first.optional = append(first.shared, p.shared...), first.optional && p.optional
			continue
		}
		recent = append(recent[max(0, len(recent)+1-maxHeld):], held{view, len(distinct)})
		distinct = append(distinct, p)
	}
	for i, p := range distinct {
		if len(p.shared) > 1 {
			distinct[i].caption = strings.Join(p.entries(), ", ") + strings.TrimPrefix(p.caption, p.about)
			if p.hasLabels() {
				distinct[i].caption += ". Each outline is labelled with its comment's id"
			}
		}
	}
	return distinct
}

func (p picture) readView() (views.View, bool) {
	file, err := os.Open(p.path)
	if err != nil {
		return views.View{}, false
	}
	defer file.Close()
	source, _, err := image.Decode(file)
	if err != nil {
		return views.View{}, false
	}
	return views.Read(source, p.scene.elements, p.scene.scale)
}

// entries returns the names of the entries that the picture belongs to.
func (p picture) entries() []string {
	names := []string{p.about}
	for _, one := range p.shared {
		if !slices.Contains(names, one.Label) {
			names = append(names, one.Label)
		}
	}
	return names
}

func (p picture) hasLabels() bool {
	return len(p.shared) > 1 && slices.ContainsFunc(p.shared, views.Labelled.HasAny)
}
