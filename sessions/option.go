package sessions

// The options that an agent offers in a reply, for the reviewer to pick from.

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// The limits on a reply's options.
const (
	MaxOptions     = 6
	maxLabelLength = 60
)

// Option is an address in the app, which Gloss photographs, or a picture that the agent gave.
// In a stored review, the option's picture is the name of a file in the review's folder.
type Option struct {
	Label string `json:"label" jsonschema:"Its name, which the reviewer's choice repeats."`
	URL   string `json:"url,omitempty" jsonschema:"Its address, unless the agent gave a picture."`
	// Address is the full address, if URL masks credentials in it. It is never stored.
	Address string `json:"-"`
	OptionPicture
	Pending bool `json:"pending,omitempty" jsonschema:"True while Gloss has yet to photograph the address, or to do so again."`
}

// OptionPicture is what the reviewer sees of an option.
type OptionPicture struct {
	Picture string `json:"picture,omitempty" jsonschema:"Absolute path of its picture."`
	Width   int    `json:"width,omitempty" jsonschema:"The picture's width in CSS pixels."`
	Height  int    `json:"height,omitempty" jsonschema:"The picture's height in CSS pixels."`
	Reason  string `json:"reason,omitempty" jsonschema:"Why the picture is missing, or may not show the element as it was meant."`
}

// Location is the address that leads to the option, unless it [IsMasked]. It must not reach the agent.
func (o Option) Location() string { return cmp.Or(o.Address, o.URL) }

// sameAs reports whether both options have the same label and the same address or picture.
func (o Option) sameAs(other Option) bool {
	return o.Label == other.Label && o.URL == other.URL && (o.URL != "" || o.Picture == other.Picture)
}

// CleanLabels puts each of a reply's labels on one line, and refuses labels that the reviewer could not tell apart.
func CleanLabels(typed []string) ([]string, error) {
	if len(typed) > MaxOptions {
		return nil, refuse(Invalid, "a reply takes %d options at most, and this one has %d: offer fewer", MaxOptions, len(typed))
	}
	isVisible := func(r rune) bool { return !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r) }
	isControl := func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
	var labels []string
	for i, label := range typed {
		label = strings.Join(strings.Fields(label), " ")
		switch {
		case !strings.ContainsFunc(label, isVisible):
			return nil, refuse(Invalid, "option %d has no label: give it a short name, such as Tinted", i+1)
		case strings.ContainsFunc(label, isControl):
			return nil, refuse(Invalid, "the label of option %d has a control character: remove it", i+1)
		case len([]rune(label)) > maxLabelLength:
			return nil, refuse(Invalid, "the label of option %d is over %d characters: shorten it, and explain in the reply's text", i+1, maxLabelLength)
		case slices.ContainsFunc(labels, func(other string) bool { return strings.EqualFold(label, other) }):
			return nil, refuse(Invalid, "two options have the label %q: give each a different label", label)
		}
		labels = append(labels, label)
	}
	return labels, nil
}

// Options returns the options of the latest reply that has any. They replace the options of earlier replies.
func (c Comment) Options() []Option {
	for _, reply := range slices.Backward(c.AllReplies()) {
		if len(reply.Options) > 0 {
			return reply.Options
		}
	}
	return nil
}

// Option finds one of [Comment.Options] by its label.
func (c Comment) Option(label string) (Option, bool) {
	for _, option := range c.Options() {
		if option.Label == label {
			return option, true
		}
	}
	return Option{}, false
}

// withOptions returns the comment with change applied to each of [Comment.Options]. change also gets the round of their
// reply.
func (c Comment) withOptions(change func(option *Option, round int)) Comment {
	replies := c.AllReplies()
	for i, reply := range slices.Backward(replies) {
		if len(reply.Options) == 0 {
			continue
		}
		replies[i].Options = slices.Clone(reply.Options)
		for j := range reply.Options {
			change(&replies[i].Options[j], reply.Round)
		}
		last := len(replies) - 1
		if c.Reply = &replies[last].Reply; i < last {
			c.EarlierReplies = replies[:last]
		}
		break
	}
	return c
}

// WithPendingOptions returns the comments that have an option waiting to be photographed.
func (r *Review) WithPendingOptions() (comments []Comment) {
	for _, c := range r.Comments {
		if slices.ContainsFunc(c.Options(), func(option Option) bool { return option.Pending }) {
			comments = append(comments, c)
		}
	}
	return comments
}

// retakeOptions marks the addresses offered in this round to be photographed again, because the code may have changed.
func (r *Review) retakeOptions() {
	for i, c := range r.Comments {
		r.Comments[i] = c.withOptions(func(option *Option, round int) {
			option.Pending = option.Pending || option.URL != "" && round == r.Round
		})
	}
}

// RecordOption stores the picture of a pending option, unless the agent has replaced that option meanwhile.
func (r *Review) RecordOption(id string, of Option, picture OptionPicture) {
	if c := r.find(id); c != nil {
		*c = c.withOptions(func(option *Option, _ int) {
			if option.Pending && option.sameAs(of) {
				option.OptionPicture, option.Pending = picture, false
			}
		})
	}
}

// optionFiles names the pictures of all the options that the comment holds.
func (c Comment) optionFiles() (names []string) {
	add := func(options []Option) {
		for _, option := range options {
			names = append(names, option.Picture)
		}
	}
	for _, reply := range c.AllReplies() {
		add(reply.Options)
	}
	for _, message := range c.History {
		add(message.Options)
	}
	return names
}

// publicOptions converts options to the form that agents receive. folder holds their pictures.
func publicOptions(options []Option, folder string) []Option {
	options = slices.Clone(options)
	for i, option := range options {
		options[i].Picture = PathOf(folder, option.Picture)
	}
	return options
}

func (r Reply) public(folder string) Reply {
	r.Options = publicOptions(r.Options, folder)
	return r
}

func describeChoice(label string) string {
	if label == "" {
		return ""
	}
	return "Use the option “" + label + "”."
}
