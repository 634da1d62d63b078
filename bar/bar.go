// Package bar holds the scripts that draw the feedback bar, and the messages
// they exchange with the supervisor.
package bar

import _ "embed" // for the scripts

//go:generate go run ./typegen
//go:generate go run ./bundle/write

// MainScript runs at every page load, in each frame of a tab's own process. It draws the bar in the top frame.
//
//go:embed dist/main.js
var MainScript string

// FrameScript is the part of MainScript for child frames. It runs in out-of-process frames.
//
//go:embed dist/frame.js
var FrameScript string

// CopyScript takes MainScript's place in a copy of a page, which the reviewer never sees. It only answers [Replay].
//
//go:embed dist/copy.js
var CopyScript string

//go:embed dist/recorder.js
var recorderScript string

//go:embed dist/sheets.js
var sheetsScript string

//go:embed dist/picker.js
var pickerScript string

//go:embed dist/overlay.js
var overlayScript string

//go:embed dist/tools.js
var toolsScript string

// LazyScripts returns, by name, the scripts that a document loads when it first needs them.
func LazyScripts() map[string]string {
	return map[string]string{
		"recorder": recorderScript, "sheets": sheetsScript, "picker": pickerScript, "overlay": overlayScript, "tools": toolsScript,
	}
}
