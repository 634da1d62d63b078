package mcpserver

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gloss/httpapi"
	"gloss/sessions"
)

// A result with more than a client or its model accepts would lose the comments too.
const (
	maxPictures     = 20
	maxPictureBytes = 3 << 20
)

type picture struct{ caption, path string }

// picturesOf lists a verdict's pictures, those that say most for their size first.
func picturesOf(verdict sessions.Verdict) []picture {
	var pasted, elements, viewports []picture
	for _, c := range verdict.Comments {
		for _, path := range c.Images {
			pasted = append(pasted, picture{c.ID + ": a picture that the reviewer pasted", path})
		}
		if c.Target != nil && c.Target.Screenshot != "" {
			elements = append(elements, picture{c.ID + ": the pinned element", c.Target.Screenshot})
		}
		for i, target := range c.Also {
			if target.Screenshot != "" {
				elements = append(elements, picture{fmt.Sprintf("%s: also[%d]", c.ID, i), target.Screenshot})
			}
		}
		if c.Screenshot != "" {
			viewports = append(viewports, picture{c.ID + ": the window as the reviewer saw it", c.Screenshot})
		}
	}
	return slices.Concat(pasted, elements, viewports)
}

// picturesOfLook lists a look's pictures likewise.
func picturesOfLook(result httpapi.LookResult) []picture {
	var comments, elsewhere, views []picture
	for _, c := range result.Comments {
		comments = append(comments, picture{c.ID + ": as it is now", c.Screenshot})
		for i, extra := range c.Also {
			comments = append(comments, picture{fmt.Sprintf("%s: also[%d] as it is now", c.ID, i), extra.Screenshot})
		}
	}
	for i, view := range result.Views {
		views = append(views, picture{fmt.Sprintf("views[%d]", i), view.Screenshot})
		for j, effect := range view.Elsewhere {
			elsewhere = append(elsewhere, picture{fmt.Sprintf("views[%d].elsewhere[%d], outlined", i, j), effect.Screenshot})
		}
	}
	return slices.DeleteFunc(slices.Concat(comments, elsewhere, views), func(p picture) bool { return p.path == "" })
}

// attach gives each picture that fits, after its caption, and then says how many did not.
func attach(pictures []picture) []mcp.Content {
	var content []mcp.Content
	attached, room := 0, int64(maxPictureBytes)
	for _, p := range pictures {
		if attached == maxPictures {
			break
		}
		if image, ok := readImage(p.path, room); ok {
			content = append(content, &mcp.TextContent{Text: p.caption}, image)
			attached++
			room -= int64(len(image.Data))
		}
	}
	if left := len(pictures) - attached; left > 0 {
		content = append(content, &mcp.TextContent{Text: fmt.Sprintf("Pictures not attached: %d. The JSON has their paths.", left)})
	}
	return content
}

func readImage(path string, room int64) (*mcp.ImageContent, bool) {
	if info, err := os.Stat(path); err != nil || info.Size() > room {
		return nil, false
	}
	data, err := os.ReadFile(path)
	kind := http.DetectContentType(data)
	return &mcp.ImageContent{Data: data, MIMEType: kind}, err == nil && strings.HasPrefix(kind, "image/")
}
