package browser

import (
	"context"
	_ "embed" // for the script
	"strings"
	"time"

	"gloss/browser/devtools"
)

//go:embed cachedcode.js
var cachedCodeSource string

// dropCodeLimit is the timeout for dropCachedCode, so that an unresponsive page does not delay its reload.
const dropCodeLimit = 5 * time.Second

// dropCachedCode deletes the documents, scripts, styles and WebAssembly in the Cache Storage of the tab's origin. It
// runs a script in our isolated world, because CacheStorage.deleteEntry cannot find an entry that varies by a request
// header.
func (t *Tab) dropCachedCode(ctx context.Context) error {
	state, done := t.beginNavigation(ctx) // A dialog or an endless script would block our script.
	defer done()
	if state.crashed || state.failed {
		return devtools.ErrGone
	}
	ctx, cancel := context.WithTimeout(ctx, dropCodeLimit)
	defer cancel()
	_, err := t.Evaluate(ctx, strings.TrimSuffix(strings.TrimSpace(cachedCodeSource), ";"))
	return err
}
