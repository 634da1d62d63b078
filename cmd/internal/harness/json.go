package harness

// Gloss's JSON, as a client written from the manual would read it. Null and a missing key both leave a zero value.

// StateFile is sessions/<id>.json.
type StateFile struct {
	PID, Port             int
	Token, Cwd, Name, URL string
	StartedAt             int64
}

// Status is what gloss status --json prints.
type Status struct {
	Running                               bool
	URL, Page, StatePath, Phase, ReviewID string
	PID, Round                            int
	Live                                  bool
}

// State is the answer to GET /api/state.
type State struct {
	ReviewID, Phase, Message, Summary string
	Round, SummaryRound               int
	Live                              bool
	Comments                          []Comment
}

// Verdict is what gloss wait prints.
type Verdict struct {
	Warnings       []string
	Version, Round int
	Approved       bool
	ReviewID, Page string
	Comments       []Comment
	Problems       []Problem
}

// Comment is a comment in a state, which has Pin, or in a verdict, which has Kind and Target.
type Comment struct {
	ID, Kind, Body, Page string
	CreatedAt            int64
	SentIn               int
	Pin, Target          *Target
	Also                 []Target
	Screenshot, Reopens  string
	Drawing              string
	Images               []string
	Reply                *Reply
	EarlierReplies       []Reply
	Thread               []Message
	After                *After
	View                 View
	ReplyTo, Choice      string
	Resolved             bool
	Steps                []struct{ Action, Selector, Text, Value string }
}

// View is how a page was shown.
type View struct {
	Width, Height       int
	ColorScheme, Device string
}

// Reply is the agent's answer to a comment.
type Reply struct{ Status, Body string }

// Message is one turn in a thread.
type Message struct{ From, Body, Status string }

// After is the state of a pinned element after the agent's change.
type After struct {
	Found, Changed bool
	Screenshot     string
}

// Target is what a comment is pinned to.
type Target struct {
	URL, Selector, Tag, Text string
	Within                   []string
	Box                      Box
	Viewport                 Size
	Screenshot               string
	HTML, Role, Name, Quote  string
	Region                   *Box
	Source                   *Source
	Styles                   []Style
	Computed                 map[string]string
	Checkout                 string
	Suggestion               *string
	Adjustments              []Adjustment
	WantedScreenshot         string
}

// Adjustment is a style that the reviewer wants.
type Adjustment struct {
	Property, From, To, Variable string
	Selector, File, FromVariable string
	Line                         int
}

// Size is a viewport's size.
type Size struct{ Width, Height int }

// Source is where an element is written.
type Source struct {
	File         string
	Line, Column int
	Components   []string
	UsedAt       []Use
	Guessed      bool
}

// Use is where a component is used.
type Use struct {
	Component, File string
	Line            int
}

// Style is a rule that styles an element.
type Style struct {
	Selector, File, Text string
	Line                 int
}

// Problem is something that went wrong on the page.
type Problem struct {
	Kind, Text, URL string
	Count           int
}

// Bodies lists what the comments say.
func Bodies(comments []Comment) []string {
	bodies := make([]string, len(comments))
	for i, comment := range comments {
		bodies[i] = comment.Body
	}
	return bodies
}
