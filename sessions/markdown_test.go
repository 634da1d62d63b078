package sessions

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	renderer "github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"
)

func TestMarkdown(t *testing.T) {
	r := New("r", 0)
	pin := &Pin{Target: Target{Selector: "#total", Text: "Total", Screenshot: "before.png", Details: Details{Source: &Source{File: "src/Cart.jsx", Line: 5}}}}
	also := []Extra{{Pin: Pin{Target: Target{Selector: "#tax", Text: "Tax", Details: Details{Source: &Source{File: "tax.html", Line: 2, Guessed: true}}}}}}
	must(t, r.Add(Comment{Body: "Bold, please.\nAsk @kim", Page: page, Pin: pin, Also: also}), r.Submit(page, nil, 0))
	r.Deliver(0)
	must(t, r.Answer("c1", Reply{Status: Done, Body: "now <b>"}, 0), r.Ready("- bolder", 0), r.Add(Comment{Body: "Later", Page: page}))
	r.RecordAfter("c1", After{Found: true, Screenshot: "after.png"})
	equal(t, "markdown", r.Record("/p").Markdown(), strings.ReplaceAll(`# Gloss review

**Not approved**, with 1 round of comments.

## Round 1

### c1 on ´#total´

> Bold, please. \
> Ask ´@kim´

- Page: ´http://localhost:3000/´
- Text: ´Total´
- Source: ´src/Cart.jsx:5´
- Before: ´/p/before.png´
- After: ´/p/after.png´
- Also: ´#tax´
- Its text: ´Tax´
- Its source (guessed): ´tax.html:2´

**Reply: done**

> now \<b\>

**Agent's summary**

> \- bolder

## Not sent

### c2

> Later

- Page: ´http://localhost:3000/´
`, "´", "`"))
}

func TestEveryonesTextStaysTextInMarkdown(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"a", "1", " ", "    ", "\n", "\n\n", "\r", "\t", "\x1b", "#", "*", "_", "`", "```", "~~", "<b>", "<!--", "[x]", "(y)", "!", "|", "---", "===",
		"-", "+", ">", ".", ")", "\\", "&amp;", "@kim", "http://a.test", "www.a.test", ":", "$",
	})
	tags := regexp.MustCompile(`</?([^ >]+)[^>]*>`)
	squeeze := func(text string) string { return strings.Join(strings.Fields(printable(text)), "") }
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(renderer.WithUnsafe()))

	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 1, 12).Draw(t, "pieces"), "")
		if squeeze(text) == "" {
			text += "a"
		}
		record := Record{Rounds: []RecordRound{{Round: 1, Summary: &text, Comments: []StateComment{{
			ID: "c1", Body: text, Page: text, Pin: &Target{Selector: text}, Reply: &Reply{Status: Done, Body: text},
		}}}}}
		var rendered bytes.Buffer
		if err := markdown.Convert([]byte(record.Markdown()), &rendered); err != nil {
			t.Fatal(err)
		}
		var blocks []string
		for _, tag := range tags.FindAllStringSubmatch(rendered.String(), -1) {
			if !strings.HasPrefix(tag[0], "</") && !slices.Contains([]string{"p", "br", "code"}, tag[1]) {
				blocks = append(blocks, tag[1])
			}
		}
		if got := strings.Join(blocks, " "); got != "h1 strong h2 h3 blockquote ul li strong blockquote strong blockquote" {
			t.Fatalf("%q made the elements %s:\n%s", text, got, &rendered)
		}
		want := strings.ReplaceAll("Round 1 c1 on @ @ Page: @ Reply: done @ Agent's summary @", "@", text)
		if got := html.UnescapeString(tags.ReplaceAllString(rendered.String(), "")); !strings.HasSuffix(squeeze(got), squeeze(want)) {
			t.Fatalf("%q reads as:\n%s", text, got)
		}
	})
}
