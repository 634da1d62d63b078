package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

// Replay calls gloss.replay(name, params) in the top frame's script, awaits it, and decodes its value into result,
// which may be nil. An exception is returned as an error. If the page unloads meanwhile, the error is
// [devtools.ErrGone].
func (t *Tab) Replay(ctx context.Context, name string, params, result any) error {
	text, err := json.Marshal(params)
	if err != nil {
		return err
	}
	const function = "async function(name,text){return JSON.stringify(await gloss.replay(name,JSON.parse(text))??null)}"
	answer, err := t.Evaluate(ctx, function, name, string(text))
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal([]byte(answer), result)
}

// Evaluate calls a function in our world of the top frame, and awaits the string that it returns.
func (t *Tab) Evaluate(ctx context.Context, function string, texts ...string) (string, error) {
	d := t.document(t.topFrame())
	if d == nil {
		return "", devtools.ErrGone
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(d.ctx, cancel)()
	arguments := []argument{}
	for _, text := range texts {
		arguments = append(arguments, argument{Value: text})
	}
	call := d.call(function, arguments...)
	call.Params["awaitPromise"] = true
	var answer proto.RuntimeCallFunctionOnResult
	switch err := d.session.Call(ctx, call, &answer); {
	case err != nil && d.ctx.Err() != nil:
		return "", devtools.ErrGone
	case err != nil:
		return "", err
	case answer.ExceptionDetails != nil:
		message, _, _ := strings.Cut(answer.Result.Description, "\n    at ")
		return "", errors.New(strings.TrimPrefix(cmp.Or(message, answer.Result.Value.Str()), "Error: "))
	}
	return answer.Result.Value.Str(), nil
}
