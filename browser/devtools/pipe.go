package devtools

import (
	"bufio"
	"io"

	"gloss/browser/queue"
)

// pipe carries NUL-terminated JSON messages. It implements rod's cdp.WebSocketable.
type pipe struct {
	in     *bufio.Reader
	out    io.Writer
	admits func(message []byte) bool
	writes queue.Queue // so that a browser that has stopped reading blocks no sender
}

func newPipe(in io.Reader, out io.Writer, admits func([]byte) bool) *pipe {
	return &pipe{in: bufio.NewReaderSize(in, 64<<10), out: out, admits: admits}
}

func (p *pipe) Send(message []byte) error {
	// A failed write means that the browser has gone, which Read reports.
	if !p.writes.Add(func() { _, _ = p.out.Write(append(message, 0)) }) {
		return ErrGone
	}
	return nil
}

func (p *pipe) Read() ([]byte, error) {
	for {
		message, err := p.in.ReadBytes(0)
		if err != nil {
			return nil, ErrGone
		}
		if message = message[:len(message)-1]; p.admits(message) {
			return message, nil
		}
	}
}

func (p *pipe) close() { p.writes.Close() }
