package bar

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"
)

// Call is one request as it arrives.
type Call struct {
	ID int `json:"id"`
	// Type is a key of Requests.
	Type   string          `json:"type"`
	Params json.RawMessage `json:"params"`
}

// Result is the response to the call with the same id.
type Result struct {
	Type  string `json:"type" jsonschema:"enum=result"`
	ID    int    `json:"id"`
	Value any    `json:"value"`
	// Error says why the request failed, in a sentence to show to the reviewer.
	Error string `json:"error,omitempty"`
}

// ParseCall reads a message from the bar. With an error, the call still has its id if that could be read.
func ParseCall(message []byte) (Call, error) {
	var call Call
	err := json.Unmarshal(message, &call)
	return call, unreadable(err)
}

// ByReviewer reports whether an action of the reviewer caused the call.
func (c Call) ByReviewer() bool {
	field, ok := c.field()
	return ok && field.Tag.Get("sent") != "unasked"
}

// Serve passes the call's parameters to the field of requests that it names.
func (c Call) Serve(requests Requests) (result any, err error) {
	field, ok := c.field()
	if !ok {
		return nil, fmt.Errorf("this supervisor has no request %q: run `gloss service restart`", c.Type)
	}
	params := reflect.New(field.Type.In(0))
	if err := json.Unmarshal(c.Params, params.Interface()); err != nil {
		return nil, unreadable(err)
	}
	returned := reflect.ValueOf(requests).FieldByIndex(field.Index).Call([]reflect.Value{params.Elem()})
	if len(returned) == 2 {
		result = returned[0].Interface()
	}
	err, _ = returned[len(returned)-1].Interface().(error)
	return result, err
}

func (c Call) field() (reflect.StructField, bool) {
	for field := range reflect.TypeFor[Requests]().Fields() {
		if field.Tag.Get("json") == c.Type {
			return field, true
		}
	}
	return reflect.StructField{}, false
}

// Answer builds the Result for the call, with either its value or its error as a sentence.
func (c Call) Answer(value any, err error) Result {
	if err != nil {
		return Result{Type: "result", ID: c.ID, Error: Sentence(err)}
	}
	return Result{Type: "result", ID: c.ID, Value: value}
}

// Sentence formats an error as a sentence for the bar to show.
func Sentence(err error) string {
	text := strings.ReplaceAll(err.Error(), "`", `"`)
	_, first := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:first]) + text[first:] + "."
}

func unreadable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the bar's request could not be read (%w): reload the page", err)
}
