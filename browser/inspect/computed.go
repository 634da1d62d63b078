package inspect

import (
	"context"
	_ "embed"

	"gloss/browser/redact"
)

const maxComputedValue = 60

//go:embed computed.js
var computedScript string

// computed returns the computed styles that decide the element's appearance, as name and value pairs, the most useful first.
func computed(ctx context.Context, r Request) (values [][2]string, err error) {
	err = callOn(ctx, r.Session, r.Object, computedScript, &values)
	for i := range values {
		values[i][1] = redact.Code(values[i][1], maxComputedValue)
	}
	return values, err
}
