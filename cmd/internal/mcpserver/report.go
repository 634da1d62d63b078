package mcpserver

// The reports of wait and look, and how they are shortened when they exceed the budget.

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"gloss/httpapi"
	"gloss/sessions"
)

// report is a tool's complete answer, before it is cut to the budget.
type report struct {
	whole any
	// brief returns the JSON without details, and with only its first n entries. more is a sentence that tells the
	// reader so.
	brief   func(n int, more string) any
	entries []entry
	// pictures are ordered from most to least useful.
	pictures []picture
}

// entry is one element of a report's lists, in full.
type entry struct {
	name    string // a comment's id, or a path in the JSON
	content any
}

const (
	briefText     = 1000 // bytes of an address or a message from the page
	briefProblems = 3
)

// head returns as much of the report's JSON as fits, and the entries that were omitted or shortened, omitted ones
// first. hint tells the model how to get them.
func (r report) head(hint string) (text string, remaining []entry) {
	if text = compact(r.whole); textCost(text) <= wholeBudget {
		return text, nil
	}
	shortened := func(n int) string {
		if absent := len(r.entries) - n; absent > 0 {
			return compact(r.brief(n, fmt.Sprintf("Incomplete: %d of %d entries are left out, from %s on. Before you act, %s.", absent, len(r.entries), r.entries[n].name, hint)))
		}
		return compact(r.brief(n, "Details are left out. For them, "+hint+"."))
	}
	n := sort.Search(len(r.entries), func(n int) bool { return textCost(shortened(n+1)) > briefBudget })
	return shortened(n), slices.Concat(r.entries[n:], r.entries[:n])
}

func verdictReport(verdict sessions.Verdict) report {
	r := report{whole: verdict, pictures: picturesOf(verdict)}
	for _, c := range verdict.Comments {
		r.entries = append(r.entries, entry{c.ID, c})
	}
	if len(verdict.Problems) > 0 {
		r.entries = append(r.entries, entry{"problems", verdict.Problems})
	}
	r.brief = func(n int, more string) any {
		brief := verdict
		brief.Page, brief.Comments, brief.Problems = clip(verdict.Page, briefText), []sessions.VerdictComment{}, nil
		for _, c := range verdict.Comments[:min(n, len(verdict.Comments))] {
			brief.Comments = append(brief.Comments, briefComment(c))
		}
		if n > len(verdict.Comments) {
			brief.Problems = firstProblems(verdict.Problems)
		}
		return struct {
			More string `json:"more"`
			sessions.Verdict
		}{more, brief}
	}
	return r
}

// briefComment keeps everything that the reviewer provided, and the details needed to find the element in the code.
func briefComment(c sessions.VerdictComment) sessions.VerdictComment {
	c.Screenshot, c.Steps, c.Thread = "", nil, slices.Clone(c.Thread)
	for i, message := range c.Thread {
		c.Thread[i].Options = nil
		for _, option := range message.Options {
			c.Thread[i].Options = append(c.Thread[i].Options, sessions.Option{Label: option.Label, URL: clip(option.URL, briefText)})
		}
	}
	if c.Target != nil {
		c.Target = new(briefTarget(*c.Target))
	}
	c.Also = slices.Clone(c.Also)
	for i, target := range c.Also {
		c.Also[i] = briefTarget(target)
	}
	return c
}

func briefTarget(target sessions.Target) sessions.Target {
	target.WantedScreenshot = ""
	target.Screenshot, target.Details = "", sessions.Details{Source: target.Source, Checkout: target.Checkout}
	return target
}

func firstProblems(all []sessions.Problem) []sessions.Problem {
	return all[:min(len(all), briefProblems)]
}

func lookReport(result httpapi.LookResult) report {
	r := report{whole: result, pictures: picturesOfLook(result)}
	for _, c := range result.Comments {
		r.entries = append(r.entries, entry{c.ID, c})
	}
	for i, view := range result.Views {
		r.entries = append(r.entries, entry{viewName(i), view})
	}
	r.brief = func(n int, more string) any {
		brief := httpapi.LookResult{OK: result.OK, Left: result.Left, Views: []httpapi.LookView{}}
		for _, c := range result.Comments[:min(n, len(result.Comments))] {
			c.Screenshot, c.Surroundings, c.Changes, c.Also = "", "", nil, slices.Clone(c.Also)
			for i := range c.Also {
				c.Also[i].Screenshot, c.Also[i].Surroundings, c.Also[i].Changes = "", "", nil
			}
			brief.Comments = append(brief.Comments, c)
		}
		for _, view := range result.Views[:n-len(brief.Comments)] {
			brief.Views = append(brief.Views, briefView(view))
		}
		return struct {
			More string `json:"more"`
			httpapi.LookResult
		}{more, brief}
	}
	return r
}

func briefView(view httpapi.LookView) httpapi.LookView {
	view.URL, view.Broken = clip(view.URL, briefText), clip(view.Broken, briefText)
	view.Screenshot, view.Problems, view.Elsewhere = "", firstProblems(view.Problems), slices.Clone(view.Elsewhere)
	for i := range view.Elsewhere {
		view.Elsewhere[i].Screenshot, view.Elsewhere[i].Changes = "", nil
	}
	return view
}

func viewName(index int) string { return fmt.Sprintf("views[%d]", index) }

// picturesOf ranks a verdict's pictures: what the reviewer drew or pasted, the one picture that each comment needs, and then the rest.
func picturesOf(verdict sessions.Verdict) []picture {
	var pasted, needed, surroundings, further []picture
	pageShown := map[string]bool{}
	for _, c := range verdict.Comments {
		pasted = append(pasted, measureDrawing(c)...)
		for _, path := range c.Images {
			pasted = append(pasted, measure(c.ID, "a picture that the reviewer pasted", path, 0)...)
		}
		pasted = append(pasted, measureChoice(c)...)
		var element []picture
		width, outlined := 0, 0
		if c.Target != nil {
			element, width = measureTarget(c.ID, "the pinned element", *c.Target), c.Target.Viewport.Width
			outlined = 1 + len(c.Also)
		} else if c.View != nil {
			width = c.View.Width
		}
		window := asScene(measure(c.ID, "the window as the reviewer saw it", c.Screenshot, width), outlined, width)
		if element == nil {
			needed = append(needed, window...)
		} else {
			needed = append(needed, element...)
			// The window is the only picture that has several elements outlined together.
			surroundings = append(surroundings, optionalIf(pageShown[c.Page] && len(c.Also) == 0, window)...)
		}
		if c.Target != nil {
			needed = append(needed, measure(c.ID, "the result that the reviewer wants, outlined", c.Target.WantedScreenshot, width)...)
		}
		for i, target := range c.Also {
			further = append(further, optionalIf(true, measureTarget(c.ID, fmt.Sprintf("the element also[%d]", i), target))...)
		}
		pageShown[c.Page] = pageShown[c.Page] || window != nil
	}
	return shareViews(slices.Concat(pasted, needed, further, surroundings))
}

func measureDrawing(c sessions.VerdictComment) []picture {
	width := 0
	if c.View != nil {
		width = c.View.Width
	}
	return measure(c.ID, "the window, with what the reviewer drew on it in red", c.Drawing, width)
}

// measureChoice returns the picture of the option that the reviewer chose in a comment, if any.
func measureChoice(c sessions.VerdictComment) []picture {
	for _, message := range slices.Backward(c.Thread) {
		for _, option := range message.Options {
			if option.Label == c.Choice {
				return measure(c.ID, "the option that the reviewer picked", option.Picture, option.Width)
			}
		}
	}
	return nil
}

func measureTarget(about, caption string, target sessions.Target) []picture {
	shown := max(target.Box.Width, cmp.Or(target.Region, &target.Box).Width)
	return measure(about, caption, target.Screenshot, int(shown))
}

// picturesOfLook ranks a look's pictures: broken pages, the comments' elements, side effects, and then the other pages.
func picturesOfLook(result httpapi.LookResult) []picture {
	var broken, comments, further, elsewhere, views []picture
	for _, c := range result.Comments {
		shown := measure(c.ID, "as it is now", cmp.Or(c.Surroundings, c.Screenshot), 0)
		if c.Surroundings == "" { // A general comment's picture is the whole page.
			shown = asScene(shown, 0, 0)
		}
		comments = append(comments, shown...)
		for i, after := range c.Also {
			further = append(further, optionalIf(true, measure(c.ID, fmt.Sprintf("also[%d], as it is now", i), cmp.Or(after.Surroundings, after.Screenshot), 0))...)
		}
	}
	for i, view := range result.Views {
		shown := asScene(measure(viewName(i), "as it is now", view.Screenshot, view.Viewport.Width), 0, 0)
		if view.Broken != "" {
			broken = append(broken, shown...)
		} else {
			views = append(views, optionalIf(i > 0, shown)...)
		}
		for j, effect := range view.Elsewhere {
			elsewhere = append(elsewhere, measure(viewName(i), fmt.Sprintf("elsewhere[%d], outlined", j), effect.Screenshot, 0)...)
		}
	}
	return shareViews(slices.Concat(broken, comments, further, elsewhere, views))
}

func optionalIf(optional bool, pictures []picture) []picture {
	for i := range pictures {
		pictures[i].optional = optional
	}
	return pictures
}
