// Package bar holds the scripts that draw the feedback bar, and the messages
// they exchange with the supervisor.
package bar

import _ "embed" // for the scripts

//go:generate go run ./bundle/write

// MainScript runs in a tab's top frame.
//
//go:embed dist/main.js
var MainScript string

// FrameScript runs in every other frame, and stands by until an element there is to be picked or followed.
//
//go:embed dist/frame.js
var FrameScript string

// PickerScript picks and follows elements. A frame asks for it when Select is
// turned on or it has a pin to follow.
//
//go:embed dist/picker.js
var PickerScript string
