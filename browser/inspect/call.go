package inspect

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

// maxAnswer limits the size of the JSON that a script may return.
const maxAnswer = 2 << 20

var errNoAnswer = errors.New("the page gave no usable answer")

// callOn runs one of the embedded scripts, each a single function, with the object as its argument.
func callOn(ctx context.Context, s *devtools.Session, object proto.RuntimeRemoteObjectID, script string, result any) error {
	var answer struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails json.RawMessage
	}
	err := s.Call(ctx, proto.RuntimeCallFunctionOn{
		FunctionDeclaration: script,
		ObjectID:            object,
		Arguments:           []*proto.RuntimeCallArgument{{ObjectID: object}},
		ReturnByValue:       true,
		Silent:              true,
	}, &answer)
	if err != nil {
		return err
	}
	if answer.ExceptionDetails != nil || len(answer.Result.Value) > maxAnswer {
		return errNoAnswer
	}
	return json.Unmarshal(answer.Result.Value, result)
}
