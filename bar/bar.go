// Package bar holds the scripts that draw the feedback bar, and the messages
// they exchange with the supervisor.
package bar

import _ "embed" // for the scripts

//go:generate go run ./bundle/write

// MainScript runs in a tab's top frame.
//
//go:embed dist/main.js
var MainScript string

// FrameScript runs in every other frame, so that elements there can be picked and followed.
//
//go:embed dist/frame.js
var FrameScript string
