package sessions

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// Markdown formats the record for a pull request. Text from a reviewer, an agent or a page is escaped, so it displays literally.
func (r Record) Markdown() string {
	var md markdown
	md.block("# Gloss review")
	rounds := fmt.Sprintf("%d rounds", len(r.Rounds))
	if len(r.Rounds) == 1 {
		rounds = "1 round"
	}
	if r.Approved {
		md.block("**Approved** after %s of comments.", rounds)
	} else {
		md.block("**Not approved**, with %s of comments.", rounds)
	}
	for _, round := range r.Rounds {
		md.block("## Round %d", round.Round)
		md.comments(round.Comments)
		if round.Summary != nil {
			md.block("**Agent's summary**")
			md.quote(*round.Summary)
		}
	}
	if len(r.Unsent) > 0 {
		md.block("## Not sent")
		md.comments(r.Unsent)
	}
	if len(r.Offered) > 0 {
		md.block("## Not restored")
		md.comments(r.Offered)
	}
	return strings.Join(md.blocks, "\n\n") + "\n"
}

type markdown struct{ blocks []string }

func (md *markdown) block(format string, args ...any) {
	md.blocks = append(md.blocks, fmt.Sprintf(format, args...))
}

func (md *markdown) comments(comments []StateComment) {
	for _, c := range comments {
		title := cmp.Or(c.ID, "Draft")
		if c.Pin != nil {
			md.block("### %s on %s", title, code(c.Pin.Selector))
		} else {
			md.block("### %s", title)
		}
		md.quote(c.Body)
		md.block("%s", strings.Join(facts(c), "\n"))
		if c.Reply != nil {
			for _, reply := range append(c.EarlierReplies, *c.Reply) {
				md.block("**Reply: %s**", escape(string(reply.Status)))
				md.quote(reply.Body)
				md.options(reply.Options)
			}
		}
		if c.Resolved {
			md.block("**Resolved**")
		}
	}
}

func (md *markdown) options(options []Option) {
	var list []string
	for _, option := range options {
		parts := withoutBlanks(option.URL, option.Picture, option.Reason)
		for i, part := range parts {
			parts[i] = code(part)
		}
		list = append(list, fmt.Sprintf("- Option %s: %s", code(option.Label), strings.Join(parts, ", ")))
	}
	if len(list) > 0 {
		md.block("%s", strings.Join(list, "\n"))
	}
}

func facts(c StateComment) []string {
	var list []string
	add := func(label, value string) {
		if strings.TrimSpace(value) != "" {
			list = append(list, fmt.Sprintf("- %s: %s", label, code(value)))
		}
	}
	addSource := func(label string, source *Source) {
		if source == nil {
			return
		}
		if source.Guessed {
			label += " (guessed)"
		}
		add(label, source.FileAndLine())
		for _, use := range source.UsedAt {
			add("Used at", fileAndLine(use.File, use.Line))
		}
	}
	add("Page", c.Page)
	if view := c.View; view != nil {
		add("View", strings.TrimSpace(fmt.Sprintf("%s %d×%d, %s", view.Device, view.Width, view.Height, view.ColorScheme)))
	}
	for i, step := range c.Steps {
		add(fmt.Sprint("Step ", i+1), step.String())
	}
	add("Reopens", c.Reopens)
	add("Replies to", c.ReplyTo)
	add("Choice", c.Choice)
	if c.Pin != nil {
		add("Text", c.Pin.Text)
		add("Quote", c.Pin.Quote)
		addSource("Source", c.Pin.Source)
		for _, adjustment := range c.Pin.Adjustments {
			add("Rule for "+escape(adjustment.Property), fileAndLine(adjustment.File, adjustment.Line))
		}
		add("Before", c.Pin.Screenshot)
		add("Wanted", c.Pin.WantedScreenshot)
	}
	if c.After != nil {
		add("After", c.After.Screenshot)
		add("No After", c.After.Reason)
		for _, change := range c.After.Changes {
			add("Changed", fmt.Sprintf("%s: %s → %s", change.Property, change.From, change.To))
		}
		for _, unmet := range c.After.Unmet {
			add("Not as asked", fmt.Sprintf("%s: asked for %s, got %s", unmet.Property, unmet.Wanted, unmet.Got))
		}
	}
	for _, extra := range c.Also {
		add("Also", extra.Selector)
		add("Its text", extra.Text)
		addSource("Its source", extra.Source)
		add("Its Before", extra.Screenshot)
		if extra.After != nil {
			add("Its After", extra.After.Screenshot)
		}
	}
	add("Viewport", c.Screenshot)
	add("Drawing", c.Drawing)
	for _, image := range c.Images {
		add("Image", image)
	}
	return list
}

func (md *markdown) quote(text string) {
	if text == "" {
		return
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	quoted := make([]string, len(lines))
	for i, line := range lines {
		line = printable(line)
		words := strings.TrimSpace(line)
		if words == "" {
			quoted[i] = ">"
			continue
		}
		// Markdown drops indentation, or treats it as a code block.
		indent, _, _ := strings.Cut(line, words)
		quoted[i] = "> " + strings.Repeat("&nbsp;", len([]rune(indent))) + escape(words)
		if i+1 < len(lines) && strings.TrimSpace(printable(lines[i+1])) != "" {
			quoted[i] += ` \`
		}
	}
	md.block("%s", strings.Join(quoted, "\n"))
}

// Sites such as GitHub turn text that matches forgeWord into mentions, references, emoji and links, even if it is escaped.
// They do not change code spans.
var (
	forgeWord = regexp.MustCompile(`@\w|#\d|:[\w+-]+:|://|(?i:www\.)`)
	listStart = regexp.MustCompile(`^(\d*)([-+=.)])`)
)

// escape escapes one line, so that Markdown displays it as plain text.
func escape(line string) string {
	words := strings.Split(printable(line), " ")
	for i, word := range words {
		if forgeWord.MatchString(word) {
			words[i] = code(word)
			continue
		}
		var escaped strings.Builder
		for _, r := range word {
			if strings.ContainsRune("\\`*_[]<>#|~&$", r) {
				escaped.WriteByte('\\')
			}
			escaped.WriteRune(r)
		}
		words[i] = escaped.String()
	}
	return listStart.ReplaceAllString(strings.Join(words, " "), `$1\$2`)
}

// code wraps text in a code span whose delimiter the text cannot close.
func code(text string) string {
	text = printable(text)
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// printable turns line breaks and terminal controls into spaces.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
