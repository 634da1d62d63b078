package browser

import (
	"context"
	"encoding/base64"
	"encoding/json"

	"github.com/go-rod/rod/lib/proto"
)

// sheetText returns the text of a style sheet that the document has loaded, from any origin. It makes no network request.
func sheetText(ctx context.Context, call serviceCall) (any, []proto.RuntimeRemoteObjectID, error) {
	var sheet struct{ URL string }
	if err := json.Unmarshal(call.params, &sheet); err != nil {
		return nil, nil, err
	}
	var loaded proto.PageGetResourceContentResult
	if err := call.document.session.Call(ctx, proto.PageGetResourceContent{FrameID: call.document.frame, URL: sheet.URL}, &loaded); err != nil {
		return nil, nil, err
	}
	if !loaded.Base64Encoded {
		return loaded.Content, nil, nil
	}
	text, err := base64.StdEncoding.DecodeString(loaded.Content)
	return string(text), nil, err
}
