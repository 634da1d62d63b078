package sessions

import (
	"encoding/json"
	"math"
	"strconv"
)

// Comment is one thing the reviewer said. Pictures are named by their file in the review's folder.
type Comment struct {
	ID     string   `json:"id"`
	Key    string   `json:"key,omitempty"` // of the note it came from
	Body   string   `json:"body"`
	Images []string `json:"images,omitempty"`
	// Shown is what the reviewer made with the comment box's tools. Body ends with sentences that describe it.
	Shown     *Shown `json:"shown,omitempty"`
	CreatedAt int64  `json:"createdAt"`
	SentIn    int    `json:"sentIn,omitempty"` // 0 while unsent
	// Queued means that the comment is unsent, and that live mode will send it.
	Queued bool `json:"queued,omitempty"`

	Page string `json:"page"`
	// Address is the page's full address, if Page masks credentials in it. It is used only to return to the page, and
	// is never stored.
	Address string `json:"-"`
	// AddressDigest is stored instead of Address. See [AddressKey.Digest].
	AddressDigest string `json:"addressDigest,omitempty"`

	Pin        *Pin    `json:"pin,omitempty"`
	Also       []Extra `json:"also,omitempty"`
	Screenshot string  `json:"screenshot,omitempty"`
	// WantedPicture shows the element with its suggestion and adjustments previewed.
	WantedPicture string `json:"wantedPicture,omitempty"`
	View          *View  `json:"view,omitempty"`
	Steps         []Step `json:"steps,omitempty"`
	// Place names the file that records how to get back to where the comment was written.
	Place   string `json:"place,omitempty"`
	Missing []Part `json:"missing,omitempty"`

	Reopens string `json:"reopens,omitempty"`
	ReplyTo string `json:"replyTo,omitempty"`
	// History is its thread from an earlier review, if it was restored from one.
	History []Message `json:"history,omitempty"`
	// Reply is the agent's latest reply. RepliedIn is the round that the reviewer was writing when it arrived.
	Reply          *Reply       `json:"reply,omitempty"`
	RepliedIn      int          `json:"repliedIn,omitempty"`
	ReplyNumber    int          `json:"replyNumber,omitempty"` // see [DatedReply]
	EarlierReplies []DatedReply `json:"earlierReplies,omitempty"`
	Resolved       bool         `json:"resolved,omitempty"`
	Progress
}

// Sent reports whether the comment has gone out in a round.
func (c Comment) Sent() bool { return c.SentIn != 0 }

// Files names every file that the comment refers to.
func (c Comment) Files() []string {
	all := append([]string{c.Screenshot}, c.Images...)
	all = append(all, c.Drawing().files()...)
	all = append(all, c.optionFiles()...)
	for _, target := range c.Targets() {
		all = append(all, target.Place)
		if pin := target.Pin; pin != nil {
			all = append(all, pin.Screenshot, pin.Unhovered, pin.Framed.file())
		}
		if target.After != nil {
			all = append(all, target.After.Files()...)
		}
	}
	return withoutBlanks(append(all, c.WantedPicture)...)
}

// unsent returns the comment as it was before it was sent: without replies, Afters or a resolution.
func (c Comment) unsent() Comment {
	c.SentIn, c.Reply, c.RepliedIn, c.ReplyNumber, c.EarlierReplies, c.Resolved = 0, nil, 0, 0, nil, false
	c.Queued = false
	return c.withProgress(func(p *Progress) { *p = Progress{} })
}

// Pin is a comment's target, with what Gloss alone needs to find and compare it later.
type Pin struct {
	Target
	Anchor     json.RawMessage `json:"anchor,omitempty"`     // opaque; only the bar reads it
	Appearance json.RawMessage `json:"appearance,omitempty"` // opaque too
	Component  string          `json:"component,omitempty"`  // as the bar named it
	Scale      float64         `json:"scale,omitempty"`      // picture pixels to a CSS pixel
	// Unhovered is a picture of the element without its hover style, if it has one.
	Unhovered string  `json:"unhovered,omitempty"`
	Framed    *Framed `json:"framed,omitempty"`
	// Declarations are the rules that set its adjustable properties, by property.
	Declarations map[string]Declaration `json:"declarations,omitempty"`
	Secret       bool                   `json:"secret,omitempty"` // see [NotePin]
}

// Target is the element that a comment points at, in the form that the agent receives.
type Target struct {
	URL        string   `json:"url" jsonschema:"The page that the element was picked on."`
	Selector   string   `json:"selector" jsonschema:"A CSS selector that matched this element alone when it was picked."`
	Within     []string `json:"within,omitempty" jsonschema:"Selectors of the frames and shadow hosts around the element, outermost first. The selector applies inside the last."`
	Tag        string   `json:"tag" jsonschema:"The element's tag name."`
	Text       string   `json:"text" jsonschema:"Its visible text on one line, cut to 80 characters."`
	Box        Box      `json:"box" jsonschema:"Its box, in CSS pixels from the document's top left."`
	Viewport   Size     `json:"viewport" jsonschema:"The viewport, the bar included, in CSS pixels."`
	Screenshot string   `json:"screenshot,omitempty" jsonschema:"Absolute path of a PNG of the part of the box that was in sight."`
	Quote      string   `json:"quote,omitempty" jsonschema:"The words that the reviewer selected."`
	Region     *Box     `json:"region,omitempty" jsonschema:"The area that the reviewer dragged, measured like the box."`
	Wanted
	Details
}

// Details holds what the browser's inspection found out about an element.
type Details struct {
	Source   *Source           `json:"source,omitempty" jsonschema:"Where the element is written."`
	HTML     string            `json:"html,omitempty" jsonschema:"A short excerpt of its markup."`
	Role     string            `json:"role,omitempty" jsonschema:"Its accessible role."`
	Name     string            `json:"name,omitempty" jsonschema:"Its accessible name."`
	Styles   []Rule            `json:"styles,omitempty" jsonschema:"The few authored rules that style it."`
	Computed map[string]string `json:"computed,omitempty" jsonschema:"The computed values that decide its look, by CSS property. Defaults are left out."`
	Checkout string            `json:"checkout,omitempty" jsonschema:"Set if the page is served from another checkout than the session's: that checkout's path."`
}

// Source is the location of an element in the project's source code.
type Source struct {
	File       string   `json:"file" jsonschema:"Relative to the session's directory where it lies inside it."`
	Line       int      `json:"line,omitempty" jsonschema:"Counted from 1."`
	Column     int      `json:"column,omitempty" jsonschema:"Counted from 1."`
	Components []string `json:"components,omitempty" jsonschema:"Names of the components around it, innermost first."`
	UsedAt     []Use    `json:"usedAt,omitempty" jsonschema:"Up to four places where the app's own code uses the components around it, innermost first."`
	Guessed    bool     `json:"guessed,omitempty" jsonschema:"True if the place was found by searching the whole project, with no hint from a framework."`
}

// FileAndLine returns "file:line", or only the file if the line is unknown.
func (s Source) FileAndLine() string { return fileAndLine(s.File, s.Line) }

func fileAndLine(file string, line int) string {
	if line == 0 {
		return file
	}
	return file + ":" + strconv.Itoa(line)
}

// Use is a location in the source code where a component is used.
type Use struct {
	Component string `json:"component" jsonschema:"The component's name."`
	File      string `json:"file" jsonschema:"As in the source."`
	Line      int    `json:"line,omitempty" jsonschema:"Counted from 1."`
}

// Rule is an authored CSS rule.
type Rule struct {
	Selector string `json:"selector" jsonschema:"The rule's selector."`
	File     string `json:"file,omitempty" jsonschema:"The style sheet that holds it."`
	Line     int    `json:"line,omitempty" jsonschema:"Counted from 1."`
	Text     string `json:"text" jsonschema:"Its declarations."`
}

// Box is a rectangle in CSS pixels.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Rounded is the box in whole pixels.
func (b Box) Rounded() Box {
	whole := func(v float64) float64 { return math.Round(v) + 0 } // Adding 0 turns -0 into 0.
	return Box{whole(b.X), whole(b.Y), whole(b.Width), whole(b.Height)}
}

// Size is the size of a viewport, in CSS pixels.
type Size struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}
