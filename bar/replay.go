package bar

// The calls that Go makes to the replay script, which restores the page state in which a comment was written.
// src/messages.ts is generated from these types, comments included. Boxes and points are in CSS pixels from the top
// viewport's top left.

import (
	"encoding/json"

	"gloss/sessions"
)

// Replay lists the replay script's functions, with their parameters and results. They run in the top frame of the
// reviewer's tab or of a copy. None of them waits for long: Go polls until its timeout.
type Replay struct {
	// DescribePlace is called in the reviewer's tab when an element is picked, and when a general comment is added.
	DescribePlace func(Nothing) (Place, error) `json:"describePlace"`
	// Settle returns once fonts and visible images have loaded, finite animations have ended and the DOM has stopped
	// changing, or after a second.
	Settle func(Nothing) error `json:"settle"`
	// SettleStyles is Settle for a pointer move that affects only CSS. It waits for a frame only if something is
	// loading or animating.
	SettleStyles func(Nothing) error `json:"settleStyles"`
	// AimAt finds a step's control and scrolls it into sight, for Go to use with real input. For "type" it also focuses
	// the field and selects its text, and for "key" it focuses the control. It carries out "choose" itself.
	AimAt func(StepRequest) (Aim, error) `json:"aimAt"`
	// Locate restores the scroll positions and the focus, finds the pin's element, and scrolls it into view if needed.
	Locate func(LocateRequest) (Location, error) `json:"locate"`
	// Compare says how the pin's element and the other visible elements have changed since the pick.
	Compare func(CompareRequest) (Comparison, error) `json:"compare"`
	// LocateSelector is Locate for the first element that matches. It fails if the selector is not valid.
	LocateSelector func(SelectorRequest) (Location, error) `json:"locateSelector"`
	// ScrollOn scrolls the page, or the pane that holds its content, down by most of a screen, and reports whether it
	// moved. With a selector, it scrolls the pane that is or contains the first match.
	ScrollOn func(SelectorRequest) (bool, error) `json:"scrollOn"`
	// Unfold is called after ScrollOn. It makes that pane as tall as its content, and scrolls back to the top. It
	// returns the box of the selector's first match or, without a selector, only the page's height.
	Unfold func(SelectorRequest) (sessions.Box, error) `json:"unfold"`

	// CheckPage says whether the reviewer's tab is on one of the given pages, and whether leaving would lose input.
	CheckPage func(CheckPageRequest) (PageCheck, error) `json:"checkPage"`
	// FindWay looks for a comment's element in the reviewer's tab, or else for the next step to it. It only scrolls.
	FindWay func(FindWayRequest) (Way, error) `json:"findWay"`
}

// Place is the state of the page in which a comment was written, apart from its address and the steps.
type Place struct {
	View sessions.View `json:"view"`
	// Inset is how much of the page's height the bar takes, in CSS pixels. A copy has no bar, and is that much shorter.
	Inset int `json:"inset"`
	// PixelRatio is the display's density times the browser's zoom. It is absent on an emulated device, which overrides
	// both.
	PixelRatio float64 `json:"pixelRatio,omitempty"`
	// NoMouse means that the page's media queries reported no hover support, as in a headless browser.
	NoMouse bool `json:"noMouse,omitempty"`
	// Shrink is the number of view pixels per CSS pixel, if an emulated device has scaled the page down to fit.
	Shrink float64 `json:"shrink,omitempty"`
	// ViewInset is set with Shrink. It is how much shorter a copy must be, in view pixels, for viewport units to match.
	ViewInset int `json:"viewInset,omitempty"`
	// Pose holds the scroll positions, the hovered element and the focused element. Go stores up to 64 KB without
	// parsing it.
	Pose json.RawMessage `json:"pose"`
	// Styles is a snapshot of the visible elements' styles, for finding side effects. Go stores up to 512 KB without
	// parsing it.
	Styles json.RawMessage `json:"styles"`
}

// SetEmulated records the emulation, which the page's script cannot see. It clears PixelRatio on a device, which has
// its own.
func (p *Place) SetEmulated(device sessions.Device, customWidth bool) {
	if p.View.Device, p.View.CustomWidth = device, customWidth; device != "" {
		p.PixelRatio = 0
	}
}

// StepRequest is a step with the data needed to replay it.
type StepRequest struct {
	// Step has the whole value, or "***" for a secret one.
	Step sessions.Step `json:"step"`
	// Control is the data for finding the step's control again, with the scroll positions at which it was visible. Go
	// stores up to 16 KB without parsing it.
	Control json.RawMessage `json:"control"`
	// At is when the input came, in ms since the epoch.
	At int64 `json:"at"`
	// Secret says that the value is masked.
	Secret bool `json:"secret,omitempty"`
	// Continues says that this step replaces the previous step, because it is more typing in the same field.
	Continues bool `json:"continues,omitempty"`
	// SecretFields are the secret fields that the step typed in or may have submitted, so that Go can mask their values
	// in addresses. They are taken out before the step is kept.
	SecretFields []SecretField `json:"secretFields,omitempty"`
}

// SecretField is a secret field's name attribute and its value.
type SecretField struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Point is a position in the viewport.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Aim is where a step's control can be clicked.
type Aim struct {
	// Found is false while the control is absent, hidden or covered.
	Found bool  `json:"found"`
	Point Point `json:"point"`
	// Hover is where the pointer must go first, if the control shows only on hover. Go moves it there and asks again.
	Hover *Point `json:"hover,omitempty"`
	// Button is "right" for a context menu, and otherwise empty.
	Button string `json:"button,omitempty"`
	// MadeUp is a placeholder to type into a secret field, whose real value was not stored.
	MadeUp string `json:"madeUp,omitempty"`
	// Clicks is 2 for a double click, and otherwise 0.
	Clicks int `json:"clicks,omitempty"`
}

// LocateRequest names the element to find. A general comment has no pin, and a comment from an older version has no
// pose.
type LocateRequest struct {
	Pin  *sessions.NotePin `json:"pin,omitempty"`
	Pose json.RawMessage   `json:"pose,omitempty"`
}

// Location is where an element is now.
type Location struct {
	// Found is false while the element is absent or hidden.
	Found bool `json:"found"`
	// Covered says that another page element, such as a dialog, covers the element.
	Covered bool `json:"covered,omitempty"`
	// Box is the visible part of the element, or of the pin's quote or region. If the element is not found, Box is
	// where it was.
	Box sessions.Box `json:"box"`
	// Whole means that no part of the element is clipped.
	Whole bool `json:"whole"`
	// Hover is where the pointer must go next to restore the element's visibility or hover style. Go moves the pointer
	// there and asks again.
	Hover *Point `json:"hover,omitempty"`
	// Scrolled means that this search scrolled the page, which may trigger lazy loading or scroll animations.
	Scrolled bool `json:"scrolled,omitempty"`
	// Unheard means that neither this search nor the move to Hover triggers the page's scripts, so Go need not wait for
	// them.
	Unheard bool `json:"unheard,omitempty"`
	// Drawing identifies what is on screen. It is equal for two searches if the page did not change between them and no
	// hover style applied in either, so they can share a screenshot. It is empty if that is not known.
	Drawing string `json:"drawing,omitempty"`
}

// CompareRequest is sent after a Locate.
type CompareRequest struct {
	Pin *sessions.NotePin `json:"pin,omitempty"`
	// Styles are those of the comment's Place.
	Styles json.RawMessage `json:"styles,omitempty"`
	// Pins are all the pins of the round. A change in or around one of them is not a side effect.
	Pins []sessions.NotePin `json:"pins"`
	// Restless is the Differing list from a comparison made before any edit. Those properties vary by themselves, and
	// are ignored.
	Restless []string `json:"restless,omitempty"`
	// ForBaseline asks for the Differing list.
	ForBaseline bool `json:"forBaseline,omitempty"`
}

// Comparison is what has changed.
type Comparison struct {
	Difference
	// Elsewhere lists at most five visible side effects. Shifted positions, new data and clocks are not counted.
	Elsewhere []Restyled `json:"elsewhere"`
	// Asked lists the [Restyled.Signatures] of the changes that belong to the pins on this page.
	Asked []string `json:"asked,omitempty"`
	// Differing names each property that differs, with the kind of element that it differs in. Only a baseline gets it.
	Differing []string `json:"differing,omitempty"`
	// Kept is the number of visible texts and pictures divided by the earlier number, capped at 1.
	Kept float64 `json:"kept"`
	// IsWrecked means that the content is now empty, nearly empty, or an error message.
	IsWrecked bool `json:"isWrecked,omitempty"`
	// IsOtherPage means that few of the texts that were visible remain, as when a sign-in page has replaced the page.
	IsOtherPage bool `json:"isOtherPage,omitempty"`
	// HasHoverStyle means that the element is hovered and that a :hover rule applies to it.
	HasHoverStyle bool `json:"hasHoverStyle,omitempty"`
}

// Difference is how a pin's element differs from the appearance stored in the pin.
type Difference struct {
	// Changes lists the few noticeable changes to the element's text, size and computed styles. In a Comparison it also
	// lists the changes to the element's containers.
	Changes []sessions.Change `json:"changes,omitempty"`
	// Unknown lists the styles that had a value, and that a script now seems to compute. They have no To.
	Unknown []sessions.Change `json:"unknown,omitempty"`
	// Moved says that the element's distance from its neighbours has changed.
	Moved bool `json:"moved,omitempty"`
	// Appearance is the element's current appearance, in the same format as the pin's.
	Appearance json.RawMessage `json:"appearance,omitempty"`
	sessions.Outcome
}

// Restyled is an element outside the pins whose styles have changed.
type Restyled struct {
	Selector string `json:"selector"`
	// Name is a human-readable name for the element.
	Name    string            `json:"name"`
	Text    string            `json:"text"`
	Changes []sessions.Change `json:"changes"`
	Box     sessions.Box      `json:"box"`
	// Signatures has a key for each change. The key is the same for any element with the same tag and classes, on any
	// page.
	Signatures []string `json:"signatures"`
	// Was is the element's box in the reviewer's viewport when the comment was written.
	Was sessions.Box `json:"was"`
}

// SelectorRequest is a CSS selector that an agent gave.
type SelectorRequest struct {
	Selector string `json:"selector"`
}
