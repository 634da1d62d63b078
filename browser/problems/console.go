package problems

import (
	"cmp"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/internal/lazyregexp"
)

var (
	placeholder = lazyregexp.New(`%[sdifoOc%]`)
	stackFrames = lazyregexp.New(`(?:\n\s+at .*)+`)
	ansiColour  = lazyregexp.New("\x1b\\[[0-9;]*m")
)

// maxArgument bounds the work done on one logged value.
const maxArgument = 4 << 10

func fromConsole(call proto.RuntimeConsoleAPICalled) (Problem, bool) {
	text := format(call.Args)
	switch call.Type {
	case proto.RuntimeConsoleAPICalledTypeError:
	case proto.RuntimeConsoleAPICalledTypeAssert:
		text = "Assertion failed: " + text
	default:
		return Problem{}, false
	}
	return Problem{Kind: Console, Text: cmp.Or(text, "console.error"), URL: blamedScript(call.StackTrace)}, true
}

func fromException(details *proto.RuntimeExceptionDetails) (Problem, bool) {
	text := details.Text // "Uncaught", "Uncaught (in promise)", or the whole message.
	if details.Exception != nil {
		if thrown := formatValue(details.Exception); !strings.Contains(text, thrown) {
			text += " " + thrown
		}
	}
	return Problem{Kind: Exception, Text: text, URL: cmp.Or(blamedScript(details.StackTrace), details.URL)}, true
}

// blamedScript is the app's innermost script on the stack: frameworks wrap console.error, and throw on the app's behalf.
func blamedScript(stack *proto.RuntimeStackTrace) string {
	if stack == nil || len(stack.CallFrames) == 0 {
		return ""
	}
	for _, frame := range stack.CallFrames {
		if frame.URL != "" && !strings.Contains(frame.URL, "node_modules") {
			return frame.URL
		}
	}
	return stack.CallFrames[0].URL
}

// format joins arguments as the console does. V8 has already converted the arguments for %s, %d, %i and %f.
func format(args []*proto.RuntimeRemoteObject) string {
	var words []string
	if len(args) > 1 && args[0].Type == proto.RuntimeRemoteObjectTypeString {
		template := formatValue(args[0])
		args = args[1:]
		words = append(words, placeholder().ReplaceAllStringFunc(template, func(verb string) string {
			if verb == "%%" {
				return "%"
			}
			if len(args) == 0 {
				return verb
			}
			arg := args[0]
			args = args[1:]
			if verb == "%c" {
				return ""
			}
			return formatValue(arg)
		}))
	}
	for _, arg := range args {
		words = append(words, formatValue(arg))
	}
	return strings.TrimSpace(strings.Join(words, " "))
}

func formatValue(value *proto.RuntimeRemoteObject) string {
	switch {
	case value.Type == proto.RuntimeRemoteObjectTypeString:
		return stripNoise(value.Value.Str())
	case value.Preview != nil && (value.Subtype == "" || value.Subtype == proto.RuntimeRemoteObjectSubtypeArray):
		return preview(value.Preview)
	case value.Description != "":
		return stripNoise(value.Description)
	case value.Type == proto.RuntimeRemoteObjectTypeUndefined:
		return "undefined"
	default:
		return value.Value.JSON("", "")
	}
}

// stripNoise removes colour codes and stack frames. Under a dev server, the frames' line numbers do not match the source.
func stripNoise(text string) string {
	text = text[:min(len(text), maxArgument)]
	return ansiColour().ReplaceAllString(stackFrames().ReplaceAllString(text, ""), "")
}

func preview(object *proto.RuntimeObjectPreview) string {
	isArray := object.Subtype == proto.RuntimeObjectPreviewSubtypeArray
	var parts []string
	for _, property := range object.Properties {
		part := stripNoise(property.Value)
		switch {
		case property.Type == proto.RuntimePropertyPreviewTypeString:
			part = "'" + part + "'"
		case part == "Object":
			part = "{…}"
		case part == "":
			part = "ƒ"
		}
		if !isArray {
			part = property.Name + ": " + part
		}
		parts = append(parts, part)
	}
	if object.Overflow {
		parts = append(parts, "…")
	}
	body := strings.Join(parts, ", ")
	switch {
	case isArray:
		return "[" + body + "]"
	case object.Description == "Object":
		return "{" + body + "}"
	default:
		return object.Description + " {" + body + "}"
	}
}
