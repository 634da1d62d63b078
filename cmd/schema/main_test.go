package main

import (
	"bytes"
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
)

func read(t *testing.T, path string) []byte {
	content, err := os.ReadFile("../../" + path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestTheSchemaIsCurrent(t *testing.T) {
	if want, err := generate(); err != nil || !bytes.Equal(read(t, path), want) {
		t.Errorf("%s is stale: run make schema (%v)", path, err)
	}
}

func TestTheManualDescribesEveryKeyAndItsExampleIsValid(t *testing.T) {
	var schema jsonschema.Schema
	if err := json.Unmarshal(read(t, path), &schema); err != nil {
		t.Fatal(err)
	}
	manual := string(read(t, "docs/verdict.md"))
	for pending := []*jsonschema.Schema{&schema}; len(pending) > 0; pending = pending[1:] {
		if items := pending[0].Items; items != nil {
			pending = append(pending, items)
		}
		for key, property := range pending[0].Properties {
			if pending = append(pending, property); !strings.Contains(manual, "`"+key+"`") {
				t.Errorf("docs/verdict.md does not describe %s", key)
			}
		}
	}

	var example any
	resolved, err := schema.Resolve(nil)
	if err == nil {
		err = json.Unmarshal([]byte(regexp.MustCompile("(?s)```json\n(.*?)```").FindStringSubmatch(manual)[1]), &example)
	}
	if err == nil {
		err = resolved.Validate(example)
	}
	if err != nil {
		t.Error(err)
	}
}
