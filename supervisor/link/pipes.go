package link

import (
	"bufio"
	"io"
	"sync"
	"time"
)

// Join copies each connection to the other. When either ends it closes both, and returns.
func Join(a, b io.ReadWriteCloser) {
	var copying sync.WaitGroup
	for _, ends := range [][2]io.ReadWriteCloser{{a, b}, {b, a}} {
		copying.Go(func() {
			_, _ = io.Copy(ends[0], ends[1]) // An error also ends the copy.
			a.Close()
			b.Close()
		})
	}
	copying.Wait()
}

// batchTime is how long written data stays buffered, so that later writes can be sent with it.
const batchTime = 300 * time.Microsecond

// batchedPipe combines writes that come close together. yamux writes a frame in two parts, and ssh leaves Nagle's
// algorithm on, which would delay the second part by a whole round trip.
type batchedPipe struct {
	io.ReadCloser

	mu       sync.Mutex
	buffer   *bufio.Writer
	flushDue bool
}

func batched(pipe io.ReadWriteCloser) io.ReadWriteCloser {
	return &batchedPipe{ReadCloser: pipe, buffer: bufio.NewWriterSize(pipe, 64<<10)}
}

func (p *batchedPipe) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.flushDue {
		p.flushDue = true
		time.AfterFunc(batchTime, p.flush)
	}
	return p.buffer.Write(data)
}

func (p *batchedPipe) flush() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.flushDue = false
	_ = p.buffer.Flush() // The next write returns the error.
}
