package harness

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gloss/browser/browsertest"
)

// Control is a part of the bar as a screen reader finds it.
type Control struct {
	Role, Name, Value, Description       string
	Disabled, Pressed, Focused, Expanded bool
	Box                                  // filled in by Peek and Find

	Node int // its backend node id, for DevTools commands
}

// Controls lists the bar's part of the accessibility tree, with that of the frames showing inside it.
func (tab *Tab) Controls() ([]Control, error) {
	var document struct{ Root domNode }
	if err := tab.Call("DOM.getDocument", browsertest.Params{"depth": -1, "pierce": true}, &document); err != nil {
		return nil, err
	}
	inBar := map[int]*domNode{}
	document.Root.collectBar(inBar, false)
	controls, err := tab.accessibleNodes(browsertest.Params{}, inBar)
	for _, control := range controls {
		if node := inBar[control.Node]; node.LocalName == "iframe" {
			inFrame, err := tab.accessibleNodes(browsertest.Params{"frameId": node.FrameID}, inBar)
			if err != nil {
				return nil, err
			}
			controls = append(controls, inFrame...)
		}
	}
	return controls, err
}

type domNode struct {
	BackendNodeID         int
	LocalName, FrameID    string
	Children, ShadowRoots []*domNode
	ContentDocument       *domNode
}

func (n *domNode) collectBar(found map[int]*domNode, inBar bool) {
	if n == nil {
		return
	}
	if inBar = inBar || n.LocalName == "gloss-bar"; inBar {
		found[n.BackendNodeID] = n
	}
	for _, below := range slices.Concat(n.Children, n.ShadowRoots, []*domNode{n.ContentDocument}) {
		below.collectBar(found, inBar)
	}
}

// axValue is an accessibility property of any type, as text.
type axValue string

func (v *axValue) UnmarshalJSON(data []byte) error {
	var property struct{ Value any }
	err := json.Unmarshal(data, &property)
	if property.Value != nil {
		*v = axValue(fmt.Sprint(property.Value))
	}
	return err
}

func (tab *Tab) accessibleNodes(frame browsertest.Params, inBar map[int]*domNode) ([]Control, error) {
	var tree struct {
		Nodes []struct {
			Ignored                        bool
			BackendDOMNodeID               int
			Role, Name, Value, Description axValue
			Properties                     []struct {
				Name  string
				Value axValue
			}
		}
	}
	if err := tab.Call("Accessibility.getFullAXTree", frame, &tree); err != nil {
		return nil, err
	}
	var controls []Control
	for _, node := range tree.Nodes {
		if node.Ignored || inBar[node.BackendDOMNodeID] == nil {
			continue
		}
		is := map[string]bool{}
		for _, property := range node.Properties {
			is[property.Name] = property.Value == "true"
		}
		controls = append(controls, Control{
			Role: string(node.Role), Name: strings.TrimSpace(string(node.Name)), Value: string(node.Value), Description: string(node.Description),
			Disabled: is["disabled"], Pressed: is["pressed"], Focused: is["focused"], Expanded: is["expanded"],
			Node: node.BackendDOMNodeID,
		})
	}
	return controls, nil
}

// missingError means that the bar was read successfully, and has no such control.
type missingError struct{ shown []Control }

func (e missingError) Error() string {
	var names []string
	for _, control := range e.shown {
		if control.Name != "" {
			names = append(names, fmt.Sprintf("%s %.80q", control.Role, control.Name))
		}
	}
	return fmt.Sprintf("the bar has only [%.3000s]", strings.Join(names, ", "))
}

// PeekAll returns the controls of this role and name that are showing now, or an error if none is.
func (tab *Tab) PeekAll(role, name string) ([]Control, error) {
	controls, err := tab.Controls()
	if err != nil {
		return nil, err
	}
	var found []Control
	for _, control := range controls {
		if control.Role != role || control.Name != name {
			continue
		}
		switch control.Box, err = tab.Measure(control); {
		case err == nil:
			found = append(found, control)
		case !errors.Is(err, errNoBox):
			return nil, err
		}
	}
	if len(found) == 0 {
		return nil, missingError{controls}
	}
	return found, nil
}

var errNoBox = errors.New("the control is not laid out")

// Measure gives a control's box now. It is far cheaper than finding the control again.
func (tab *Tab) Measure(control Control) (Box, error) {
	var layout struct{ Quads [][8]float64 }
	if err := tab.Call("DOM.getContentQuads", browsertest.Params{"backendNodeId": control.Node}, &layout); err != nil {
		return Box{}, err
	}
	if len(layout.Quads) == 0 {
		return Box{}, errNoBox
	}
	quad := layout.Quads[0]
	return Box{X: quad[0], Y: quad[1], Width: quad[4] - quad[0], Height: quad[5] - quad[1]}, nil
}

// Peek returns the first control of this role and name that is showing now.
func (tab *Tab) Peek(role, name string) (Control, error) {
	found, err := tab.PeekAll(role, name)
	if err != nil {
		return Control{}, err
	}
	return found[0], nil
}

// Text returns all the text that the bar shows now.
func (tab *Tab) Text() (string, error) {
	controls, err := tab.Controls()
	var texts []string
	for _, control := range controls {
		if control.Role == "StaticText" {
			texts = append(texts, control.Name)
		}
	}
	return strings.Join(texts, " "), err
}
