package mcpserver

// Models often send an argument with a JSON type that differs from the schema: "390px" for 390, "no" for false, 1 for "c1". The SDK
// would reject the call, so this file converts each unambiguous value before the SDK validates it.

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gloss/supervisor/client"
)

// coerceArguments applies to calls of one tool, whose arguments are the struct Args.
func coerceArguments[Args any](tool string) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if call, ok := request.(*mcp.CallToolRequest); ok && call.Params != nil && call.Params.Name == tool {
				coerced, err := coerceAll(call.Params.Arguments, reflect.TypeFor[Args]())
				if err != nil {
					return &mcp.CallToolResult{IsError: true, Content: text(err.Error())}, nil //nolint:nilerr // The model is to see it.
				}
				call.Params.Arguments = coerced
			}
			return next(ctx, method, request)
		}
	}
}

func coerceAll(raw json.RawMessage, args reflect.Type) (json.RawMessage, error) {
	var given map[string]any
	if json.Unmarshal(raw, &given) != nil || given == nil {
		return raw, nil //nolint:nilerr // The SDK reports it.
	}
	for _, field := range reflect.VisibleFields(args) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if given[name] == nil {
			delete(given, name)
			continue
		}
		value, err := coerce(name, given[name], field.Type)
		if err != nil {
			return nil, fmt.Errorf("%s is %q: %w", name, clip(asText(given[name]), 40), err)
		}
		given[name] = value
	}
	return json.Marshal(given)
}

func coerce(name string, value any, to reflect.Type) (any, error) {
	if to.Kind() == reflect.Pointer {
		to = to.Elem()
	}
	typed, isText := value.(string)
	_, isNumber := value.(float64)
	switch kind := to.Kind(); {
	case kind == reflect.Bool:
		return client.ParseBool(asText(value))
	case name == "width" && value != 0.0:
		return client.ParseWidth(asText(value))
	case name == "seconds" && isText:
		duration, err := client.ParseDuration(typed)
		return math.Ceil(duration.Seconds()), err
	case name == "colorScheme" && isText:
		return strings.ToLower(strings.TrimSpace(typed)), nil
	case name == "id", kind == reflect.String && isNumber:
		return asText(value), nil
	case kind == reflect.Int && isText:
		if number, err := strconv.Atoi(strings.TrimSpace(typed)); err == nil {
			return number, nil
		}
	case name == "options":
		return asOptions(value), nil
	case kind == reflect.Slice && to.Elem().Kind() == reflect.String:
		return asList(value), nil
	}
	return value, nil
}

// StringArgument converts a decoded argument to a string as the tools do. A missing argument gives "".
func StringArgument(value any) string {
	if value == nil {
		return ""
	}
	return asText(value)
}

// asText joins a list's items with commas.
func asText(value any) string {
	switch value := value.(type) {
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case []any:
		return strings.Join(asList(value), ",")
	}
	return fmt.Sprint(value)
}

// asOptions converts the options argument. Besides a list, it accepts a single option, a list encoded as a string, and
// objects like the HTTP API's. It does not split at commas, which labels and addresses may contain.
func asOptions(value any) []string {
	items, isList := value.([]any)
	if !isList && json.Unmarshal([]byte(asText(value)), &items) != nil {
		items = []any{value}
	}
	options := []string{}
	for _, item := range items {
		if object, ok := item.(map[string]any); ok {
			text := func(key string) string { return StringArgument(object[key]) }
			item = text("label") + "=" + cmp.Or(text("url"), text("address"), text("picture"))
		}
		if item != "" {
			options = append(options, asText(item))
		}
	}
	return options
}

// asList converts a list argument. It also accepts a single item, comma-separated items, and a list encoded as a
// string.
func asList(value any) []string {
	items, isList := value.([]any)
	if !isList && json.Unmarshal([]byte(asText(value)), &items) != nil {
		return append([]string{}, strings.FieldsFunc(asText(value), func(r rune) bool { return r == ',' })...)
	}
	list := []string{}
	for _, item := range items {
		list = append(list, asText(item))
	}
	return list
}
