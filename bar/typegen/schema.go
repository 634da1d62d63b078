package main

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"gloss/bar"
	"gloss/sessions"
)

// enums lists the values of each enum type, because reflection cannot list Go's constants.
var enums = map[reflect.Type][]any{
	reflect.TypeFor[sessions.Phase]():       {sessions.Reviewing, sessions.Submitted, sessions.Working, sessions.Approved},
	reflect.TypeFor[sessions.ReplyStatus](): {sessions.Done, sessions.Declined, sessions.Question, sessions.Answered},
	reflect.TypeFor[bar.ViewportPreset]():   {bar.Full, bar.Tablet, bar.Phone},
	reflect.TypeFor[bar.SkipReason]():       {bar.ShowsFormAnswer, bar.StillTyping},
	reflect.TypeFor[bar.GuideStage]():       {bar.GuideAsking, bar.GuideLooking, bar.GuidePrompting, bar.GuideArrived, bar.GuideLost},
	reflect.TypeFor[sessions.Action]():      {sessions.Click, sessions.Type, sessions.Choose, sessions.Key, sessions.Navigate},
	reflect.TypeFor[sessions.ColorScheme](): {sessions.Light, sessions.Dark},
	reflect.TypeFor[sessions.Part]():        {sessions.PicturePart, sessions.SourcePart},
}

// messagesSchema describes every message, and each request's parameters and result, with their Go comments.
func messagesSchema() (*jsonschema.Schema, error) {
	comments, err := readComments(map[string]string{"gloss/bar": ".", "gloss/sessions": "../sessions"})
	if err != nil {
		return nil, err
	}
	d := describer{comments, map[string]*jsonschema.Schema{}}
	root := object("Messages")
	addProperty(root, "requests", d.calls(reflect.TypeFor[bar.Requests]()), true)
	addProperty(root, "replay", d.calls(reflect.TypeFor[bar.Replay]()), true)
	addProperty(root, "call", d.describe(reflect.TypeFor[bar.Call]()), true)
	addProperty(root, "result", d.describe(reflect.TypeFor[bar.Result]()), true)
	addProperty(root, "update", d.describe(reflect.TypeFor[bar.Update]()), true)
	root.Defs = d.definitions
	return root, nil
}

// describer turns Go types into schemas. Unlike jsonschema.For, it keeps the types' names, which TypeScript needs.
type describer struct {
	comments    comments
	definitions map[string]*jsonschema.Schema
}

// calls describes a struct of functions: the parameters and the result of each.
func (d describer) calls(t reflect.Type) *jsonschema.Schema {
	all := object(t.Name())
	for field := range t.Fields() {
		result := &jsonschema.Schema{Type: "null"}
		if field.Type.NumOut() == 2 {
			result = d.describe(field.Type.Out(0))
		}
		call := object("")
		call.Description = d.comments.ofField(t, field)
		addProperty(call, "params", d.describe(field.Type.In(0)), true)
		addProperty(call, "result", result, true)
		addProperty(all, field.Tag.Get("json"), call, true)
	}
	return all
}

func (d describer) describe(t reflect.Type) *jsonschema.Schema {
	switch kind := t.Kind(); {
	case enums[t] != nil:
		d.definitions[t.Name()] = &jsonschema.Schema{Enum: enums[t]}
		return &jsonschema.Schema{Ref: "#/$defs/" + t.Name()}
	case t == reflect.TypeFor[json.RawMessage]() || kind == reflect.Interface:
		return &jsonschema.Schema{Extra: map[string]any{"tsType": "unknown"}}
	case t == reflect.TypeFor[bar.Nothing]():
		return &jsonschema.Schema{Extra: map[string]any{"tsType": "Record<string, never>"}}
	case kind == reflect.String || t == reflect.TypeFor[[]byte]():
		return &jsonschema.Schema{Type: "string"}
	case kind == reflect.Bool:
		return &jsonschema.Schema{Type: "boolean"}
	case kind >= reflect.Int && kind <= reflect.Float64:
		return &jsonschema.Schema{Type: "number"}
	case kind == reflect.Pointer:
		return d.describe(t.Elem())
	case kind == reflect.Slice:
		return &jsonschema.Schema{Type: "array", Items: d.describe(t.Elem())}
	case kind == reflect.Array:
		return &jsonschema.Schema{Type: "array", Items: d.describe(t.Elem()), MinItems: new(t.Len()), MaxItems: new(t.Len())}
	case kind == reflect.Map:
		return &jsonschema.Schema{Type: "object", AdditionalProperties: d.describe(t.Elem())}
	case kind == reflect.Struct:
		return d.define(t)
	}
	panic("a message of the bar cannot hold a " + t.String())
}

// define adds a struct to the definitions, and returns a reference to it. For an anonymous struct it returns the schema
// itself.
func (d describer) define(t reflect.Type) *jsonschema.Schema {
	schema := object("")
	name := strings.Replace(t.Name(), "NotePin", "Pin", 1) // The bar knows no other kind of pin.
	if name == "" {
		d.addFields(schema, t)
		return schema
	}
	if d.definitions[name] == nil {
		d.definitions[name] = schema
		schema.Description = d.comments.ofType(t)
		d.addFields(schema, t)
	}
	return &jsonschema.Schema{Ref: "#/$defs/" + name}
}

// addFields follows the json tags, and two jsonschema tags: "nullable" and "enum=VALUE".
func (d describer) addFields(schema *jsonschema.Schema, t reflect.Type) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	for field := range t.Fields() {
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous && key == "" {
			d.addFields(schema, field.Type)
			continue
		}
		if key == "-" || !field.IsExported() {
			continue
		}
		property := d.describe(field.Type)
		// json2ts would declare a numbered copy of a type for each reference to it that has a comment.
		if property.Ref == "" {
			property.Description = d.comments.ofField(t, field)
		}
		tag := field.Tag.Get("jsonschema")
		if value, ok := strings.CutPrefix(tag, "enum="); ok {
			property.Enum = []any{value}
		} else if tag == "nullable" {
			property = &jsonschema.Schema{OneOf: []*jsonschema.Schema{property, {Type: "null"}}}
		}
		optional := strings.Contains(options, "omitempty") || strings.Contains(options, "omitzero")
		addProperty(schema, cmp.Or(key, field.Name), property, !optional)
	}
}

func object(title string) *jsonschema.Schema {
	never := &jsonschema.Schema{Not: &jsonschema.Schema{}}
	return &jsonschema.Schema{Title: title, Type: "object", Properties: map[string]*jsonschema.Schema{}, AdditionalProperties: never}
}

func addProperty(parent *jsonschema.Schema, key string, value *jsonschema.Schema, required bool) {
	parent.Properties[key] = value
	if !slices.Contains(parent.PropertyOrder, key) {
		parent.PropertyOrder = append(parent.PropertyOrder, key)
	}
	if required {
		parent.Required = append(parent.Required, key)
	}
}
