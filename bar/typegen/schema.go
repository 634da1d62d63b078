package main

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"strings"

	"github.com/invopop/jsonschema"

	"gloss/bar"
	"gloss/sessions"
)

// enums lists what Go's constants cannot tell by reflection.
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
	definitions := jsonschema.Definitions{}
	reflector := &jsonschema.Reflector{Anonymous: true, Namer: typeName, Mapper: func(t reflect.Type) *jsonschema.Schema {
		switch {
		case enums[t] != nil:
			definitions[t.Name()] = &jsonschema.Schema{Enum: enums[t]}
			return &jsonschema.Schema{Ref: "#/$defs/" + t.Name()}
		case t == reflect.TypeFor[json.RawMessage]() || t.Kind() == reflect.Interface:
			return &jsonschema.Schema{Extras: map[string]any{"tsType": "unknown"}}
		case t == reflect.TypeFor[bar.Nothing]():
			return &jsonschema.Schema{Extras: map[string]any{"tsType": "Record<string, never>"}}
		}
		return nil
	}}
	full := jsonschema.WithFullComment()
	if err := errors.Join(reflector.AddGoComments("gloss/bar", "../sessions", full), reflector.AddGoComments("gloss/bar", ".", full)); err != nil {
		return nil, err
	}
	describe := func(t reflect.Type) *jsonschema.Schema {
		schema := reflector.ReflectFromType(t)
		maps.Copy(definitions, schema.Definitions)
		schema.Definitions, schema.Version = nil, ""
		return schema
	}

	describeCalls := func(calls reflect.Type) *jsonschema.Schema {
		all := object(calls.Name())
		for field := range calls.Fields() {
			result := &jsonschema.Schema{Type: "null"}
			if field.Type.NumOut() == 2 {
				result = describe(field.Type.Out(0))
			}
			call := object("")
			call.Description = reflector.CommentMap["gloss/bar."+calls.Name()+"."+field.Name]
			require(call, "params", describe(field.Type.In(0)))
			require(call, "result", result)
			require(all, field.Tag.Get("json"), call)
		}
		return all
	}
	root := object("Messages")
	require(root, "requests", describeCalls(reflect.TypeFor[bar.Requests]()))
	require(root, "replay", describeCalls(reflect.TypeFor[bar.Replay]()))
	require(root, "call", describe(reflect.TypeFor[bar.Call]()))
	require(root, "result", describe(reflect.TypeFor[bar.Result]()))
	require(root, "update", describe(reflect.TypeFor[bar.Update]()))
	root.Definitions = definitions
	dropReferenceComments(definitions)
	return root, nil
}

// typeName calls a NotePin a Pin, since the bar knows no other.
func typeName(t reflect.Type) string { return strings.Replace(t.Name(), "NotePin", "Pin", 1) }

// dropReferenceComments is needed because json2ts declares a numbered copy of a type for each reference that has a comment.
func dropReferenceComments(definitions jsonschema.Definitions) {
	for _, definition := range definitions {
		for property := definition.Properties.Oldest(); property != nil; property = property.Next() {
			if property.Value.Ref != "" {
				property.Value.Description = ""
			}
		}
	}
}

func object(title string) *jsonschema.Schema {
	return &jsonschema.Schema{Title: title, Type: "object", Properties: jsonschema.NewProperties(), AdditionalProperties: jsonschema.FalseSchema}
}

func require(parent *jsonschema.Schema, key string, value *jsonschema.Schema) {
	parent.Properties.Set(key, value)
	parent.Required = append(parent.Required, key)
}
