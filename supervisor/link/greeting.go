// Package link is the protocol between a desktop and another machine, over the pipe of `gloss attach`: one greeting
// line each way, and then multiplexed streams. Only the desktop opens streams, so the other machine cannot make it
// buffer data that it did not ask for. On the first stream, the other machine calls the desktop's endpoints over
// HTTP/2.
package link

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// Protocol is the version of this package's protocol. Both ends must have the same version.
const Protocol = 1

// ExitReplaced is the exit code of a relay that another relay has replaced. Its desktop must not reconnect.
const ExitReplaced = 75

// The greeting's prefix and keys must never change, so that any two versions can detect a mismatch.
const (
	greetingMark = "gloss-link "
	// maxBanner is how much a shell may print before the greeting.
	maxBanner = 1 << 20
)

// ErrNoGreeting means that the pipe delivered more than maxBanner bytes without a greeting.
var ErrNoGreeting = errors.New("it printed over 1 MiB, and none of it came from `gloss relay`")

// Greeting is the relay's first line, and the desktop's answer.
type Greeting struct {
	Protocol int    `json:"protocol"`
	Version  string `json:"version"`
	// Machine is the id of the relay's home. The desktop answers with the id that the relay must use from now on.
	Machine  string `json:"machine"`
	Hostname string `json:"hostname,omitempty"`
}

// Greet writes a greeting on a line of its own.
func Greet(w io.Writer, greeting Greeting) error {
	line, err := json.Marshal(greeting)
	if err == nil {
		_, err = fmt.Fprintf(w, "\n%s%s\n", greetingMark, line)
	}
	return err
}

// ReadGreeting skips whatever comes before the greeting, and reads nothing after it.
func ReadGreeting(r *bufio.Reader) (greeting Greeting, err error) {
	for skipped := 0; skipped <= maxBanner; {
		line, err := r.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return Greeting{}, err
		}
		if rest, ok := bytes.CutPrefix(line, []byte(greetingMark)); ok && json.Unmarshal(rest, &greeting) == nil {
			return greeting, nil
		}
		skipped += len(line)
	}
	return Greeting{}, ErrNoGreeting
}
