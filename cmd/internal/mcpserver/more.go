package mcpserver

// The `more` tool, which returns whatever did not fit in a result, in parts.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gloss/sessions"
	"gloss/supervisor/client"
)

// keptResults is how many of the latest results `more` can continue.
const keptResults = 32

// results holds the latest results of wait and look. They are kept here because the session may have changed or ended
// by the next call.
type results struct {
	mu    sync.Mutex
	count int
	kept  map[int]result
}

type result struct {
	all, left remainder
}

// remainder is the entries and pictures that `more` can return.
type remainder struct {
	entries  []entry
	pictures []picture
}

// start returns as much of a report as fits in one result, its JSON first, and keeps the report for `more`.
func (rs *results) start(r report) []mcp.Content {
	rs.mu.Lock()
	rs.count++
	number := rs.count
	rs.mu.Unlock()

	hint := "call more with " + compact(moreArgs{Result: number})
	head, remaining := r.head(hint)
	chosen, left := choosePictures(r.pictures, resultBudget-textCost(head))
	content := text(head)
	for _, p := range chosen {
		content = append(content, p.content()...)
	}
	if len(left) > 0 {
		content = append(content, text(fmt.Sprintf(`Pictures not attached: %d. If you need them, %s, and add "only":[%q] for just that entry.`,
			len(left), hint, left[0].about))...)
	}

	rs.mu.Lock()
	defer rs.mu.Unlock()
	rs.kept[number] = result{all: remainder{r.entries, r.pictures}, left: remainder{remaining, left}}
	delete(rs.kept, number-keptResults)
	return content
}

type moreArgs struct {
	sessionArgs
	Result int      `json:"result,omitempty" jsonschema:"The number that the result gave. The default is the latest of wait or look."`
	Only   []string `json:"only,omitempty" jsonschema:"Entries to get in full, with all their pictures: comments' ids, problems, or views[0]."`
	Part   int      `json:"part,omitempty" jsonschema:"Counted from 1, the default."`
}

func (rs *results) more(_ context.Context, _ client.Session, args moreArgs) ([]mcp.Content, error) {
	rs.mu.Lock()
	args.Result = cmp.Or(args.Result, rs.count)
	kept, ok := rs.kept[args.Result]
	rs.mu.Unlock()
	if !ok {
		return nil, errors.New("there is no such result any more: call wait or look again, or run `gloss export` for the whole review")
	}
	wanted := kept.left
	if len(args.Only) > 0 {
		wanted = remainder{}
		for _, name := range args.Only {
			if !wanted.take(kept.all, name) && !wanted.take(kept.all, sessions.NormalizeCommentID(name)) {
				return nil, fmt.Errorf("result %d has no entry %q: give a comment's id, such as c1", args.Result, clip(name, 40))
			}
		}
	}
	parts := wanted.parts()
	switch args.Part = cmp.Or(args.Part, 1); {
	case len(parts) == 0:
		return text("Nothing was left out of that result."), nil
	case args.Part < 1 || args.Part > len(parts):
		return nil, fmt.Errorf("give a part from 1 to %d", len(parts))
	}
	var content []mcp.Content
	for _, piece := range parts[args.Part-1] {
		content = append(content, piece()...)
	}
	if args.Part == len(parts) {
		return append(content, text("That is all.")...), nil
	}
	return append(content, text(fmt.Sprintf(`That was part %d of %d. For the next, call more as you just did, with "result":%d and "part":%d.`,
		args.Part, len(parts), args.Result, args.Part+1))...), nil
}

// take copies the entry with this name, and its pictures, from all. It reports whether there is such an entry.
func (r *remainder) take(all remainder, name string) bool {
	i := slices.IndexFunc(all.entries, func(e entry) bool { return e.name == name })
	if i < 0 {
		return false
	}
	r.entries = append(r.entries, all.entries[i])
	for _, p := range all.pictures {
		taken := slices.ContainsFunc(r.pictures, func(other picture) bool { return other.path == p.path && other.caption == p.caption })
		if !taken && slices.Contains(p.entries(), name) {
			r.pictures = append(r.pictures, p)
		}
	}
	return true
}

// piece builds its content only when its part is requested, because scaling a picture is slow.
type piece func() []mcp.Content

// parts divides the remainder into results that each fit the budget. A long entry is split into several pieces.
func (r remainder) parts() (parts [][]piece) {
	room, pictures := 0, 0
	add := func(cost, pictureCount int, p piece) {
		if cost > room || pictures+pictureCount > maxPictures {
			parts, room, pictures = append(parts, nil), resultBudget, 0
		}
		parts[len(parts)-1], room, pictures = append(parts[len(parts)-1], p), room-cost, pictures+pictureCount
	}
	for _, e := range r.entries {
		for label, rest := e.name+": ", compact(e.content); rest != ""; label = e.name + ", continued: " {
			var words string
			words, rest = cut(rest, briefBudget*bytesPerToken)
			words = label + words
			add(textCost(words), 0, func() []mcp.Content { return text(words) })
		}
	}
	for _, p := range r.pictures {
		add(p.cost(), 1, p.content)
	}
	return parts
}
