// Command schema writes docs/verdict.schema.json from the verdict's Go types. Run it from the repository's root.
package main

import (
	"bytes"
	"log"
	"os"

	"github.com/google/jsonschema-go/jsonschema"

	"gloss/httpapi"
	"gloss/sessions"
)

const path = "docs/verdict.schema.json"

func main() {
	schema, err := generate()
	if err == nil {
		err = os.WriteFile(path, schema, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func generate() ([]byte, error) {
	schema, err := jsonschema.For[sessions.Verdict](nil)
	if err != nil {
		return nil, err
	}
	schema.Schema = "https://json-schema.org/draft/2020-12/schema"
	schema.Title = "Gloss verdict, version 1"
	tighten(schema)

	// Constraints that the Go types cannot express.
	comment := schema.Properties["comments"].Items
	schema.Properties["version"].Const = new(any(sessions.VerdictVersion))
	schema.Properties["problems"].Items.Properties["kind"].Enum = []any{"exception", "console", "request"}
	comment.Properties["kind"].Enum = []any{sessions.General, sessions.Pinned}
	comment.Properties["view"].Properties["colorScheme"].Enum = []any{sessions.Light, sessions.Dark}
	comment.Properties["steps"].Items.Properties["action"].Enum = []any{sessions.Click, sessions.Type, sessions.Choose, sessions.Key, sessions.Navigate}
	message := comment.Properties["thread"].Items
	message.Properties["from"].Enum = []any{sessions.FromReviewer, sessions.FromAgent}
	message.Properties["status"].Enum = []any{sessions.Done, sessions.Declined, sessions.Question, sessions.Answered}
	comment.Properties["missing"].Items.Enum = []any{sessions.PicturePart, sessions.SourcePart}
	target := comment.Properties["target"]
	target.Type, target.Types = "", []string{"object", "null"}

	var out bytes.Buffer
	err = httpapi.WriteJSON(&out, schema)
	return out.Bytes(), err
}

// tighten allows additional keys. It also removes the null type that the generator gives to pointers and slices, because the
// verdict omits them when they are empty.
func tighten(schema *jsonschema.Schema) {
	schema.AdditionalProperties = nil
	if len(schema.Types) == 2 {
		schema.Type, schema.Types = schema.Types[1], nil
	}
	if schema.Items != nil {
		tighten(schema.Items)
	}
	for _, property := range schema.Properties {
		tighten(property)
	}
}
