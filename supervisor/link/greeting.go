// Package link is what a desktop and another machine say to each other over the pipe of `gloss attach`: a line of
// greeting each way, and then streams. Only the desktop opens them, so the other machine cannot make it hold more
// than it asked for. On the first stream that machine calls the desktop's routes, over HTTP/2.
package link

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// Protocol numbers all that this package describes. Both ends must have the same.
const Protocol = 1

// ExitReplaced is the exit code of a relay whose place another has taken. Its desktop must not connect again.
const ExitReplaced = 75

// The greeting's mark and keys can never change, so that any two versions can say that they differ.
const (
	greetingMark = "gloss-link "
	// maxBanner is how much a shell may print before the greeting.
	maxBanner = 1 << 20
)

// ErrNoGreeting is the error of a pipe that goes on and on with something else.
var ErrNoGreeting = errors.New("it printed over 1 MiB, and none of it came from `gloss relay`")

// Greeting is the relay's first line, and the desktop's answer.
type Greeting struct {
	Protocol int    `json:"protocol"`
	Version  string `json:"version"`
	// Machine is the id of the relay's home. The desktop answers with the one that it is to have from now on.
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
