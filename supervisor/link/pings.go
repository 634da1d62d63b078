package link

// yamux starts a goroutine to answer each ping, so a flood of pings would use up the desktop's memory.

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"

	"golang.org/x/time/rate"
)

// From yamux's specification: a frame's header is its version, type, flags, stream and length.
const (
	headerSize, typeOffset, lengthOffset = 12, 1, 8
	dataFrame, pingFrame                 = 0, 2
)

var errTooManyPings = errors.New("the other machine sends too many pings")

// pingLimiter passes frames through unchanged, and fails if pings arrive far faster than a relay sends them.
type pingLimiter struct {
	io.WriteCloser
	reader *bufio.Reader
	pings  *rate.Limiter
	unread int64 // bytes left in the current frame
}

func limitPings(pipe io.ReadWriteCloser) io.ReadWriteCloser {
	return &pingLimiter{WriteCloser: pipe, reader: bufio.NewReader(pipe), pings: rate.NewLimiter(100, 1000)}
}

func (l *pingLimiter) Read(into []byte) (int, error) {
	if l.unread == 0 {
		header, err := l.reader.Peek(headerSize)
		if err != nil {
			return 0, err
		}
		if header[typeOffset] == pingFrame && !l.pings.Allow() {
			return 0, errTooManyPings
		}
		l.unread = headerSize
		if header[typeOffset] == dataFrame {
			l.unread += int64(binary.BigEndian.Uint32(header[lengthOffset:]))
		}
	}
	count, err := l.reader.Read(into[:min(int64(len(into)), l.unread)])
	l.unread -= int64(count)
	return count, err
}
