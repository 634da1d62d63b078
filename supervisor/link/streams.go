package link

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/hashicorp/yamux"

	"gloss/browser/inspect/search"
)

const (
	// A link that answers no ping for silenceLimit is dead.
	pingEvery    = 2 * time.Second
	silenceLimit = 12 * time.Second
	// streamWindow is how many bytes of one stream may be in flight. It matches ssh's window for a forwarded port.
	streamWindow = 2 << 20
	maxStreams   = 256
	maxRequest   = 16 << 20
	maxAnswer    = 128 << 10
)

// Job is what the desktop opens a stream for.
type Job string

// The jobs. Each stream starts with a request, which the relay answers.
const (
	// CallEndpoints is the first job. After the answer, the relay uses the stream as an HTTP/2 client.
	CallEndpoints Job = "routes"
	// Dial takes a host and a port. After the answer, the stream is that connection.
	Dial Job = "dial"
	// Search takes a [SearchRequest].
	Search Job = "search"
)

// SearchRequest is a search of a session's directory.
type SearchRequest struct {
	Dir   string       `json:"cwd"`
	Query search.Query `json:"query"`
}

// Link is one end of a pipe after the greetings.
type Link struct{ mux *yamux.Session }

// Desktop returns the desktop's end of a link. The link is closed if the other end opens a stream, or sends a flood of pings.
func Desktop(pipe io.ReadWriteCloser) *Link {
	mux, _ := yamux.Client(batched(limitPings(pipe)), config()) // It fails only for an invalid config.
	go func() {
		_, _ = mux.Accept()
		mux.Close()
	}()
	return &Link{mux}
}

// Relay is the other machine's end.
func Relay(pipe io.ReadWriteCloser) *Link {
	mux, _ := yamux.Server(batched(pipe), config()) // It fails only for an invalid config.
	return &Link{mux}
}

func config() *yamux.Config {
	c := yamux.DefaultConfig()
	c.KeepAliveInterval, c.ConnectionWriteTimeout, c.MaxStreamWindowSize = pingEvery, silenceLimit, streamWindow
	c.LogOutput = io.Discard
	return c
}

// Close also closes the pipe, and every stream.
func (l *Link) Close() { l.mux.Close() }

// Closed returns a channel that is closed once the link is dead, whichever end detected that.
func (l *Link) Closed() <-chan struct{} { return l.mux.CloseChan() }

// Ping measures the round-trip time.
func (l *Link) Ping() (time.Duration, error) { return l.mux.Ping() }

// Request is the start of a stream, as the relay reads it.
type Request struct {
	Job  Job             `json:"job"`
	Args json.RawMessage `json:"args"`
}

type answer[Result any] struct {
	Error  string `json:"error,omitempty"`
	Result Result `json:"result"`
}

// Open starts a job, and waits for its answer until ctx ends. The caller closes the stream.
func Open[Result any](ctx context.Context, l *Link, job Job, args any) (stream net.Conn, result Result, err error) {
	if l.mux.NumStreams() >= maxStreams {
		return nil, result, fmt.Errorf("%d connections to that machine are open, which is the limit", maxStreams)
	}
	encoded, err := json.Marshal(args)
	if err != nil {
		return nil, result, err
	}
	opened, err := l.mux.Open()
	if err != nil {
		return nil, result, err
	}
	stopWatching := context.AfterFunc(ctx, func() { _ = opened.SetDeadline(time.Now()) }) // It cannot fail.
	var got answer[Result]
	if err = writeMessage(opened, Request{job, encoded}); err == nil {
		err = readMessage(opened, &got, maxAnswer)
	}
	switch {
	case !stopWatching():
		err = ctx.Err()
	case err == nil && got.Error != "":
		err = fmt.Errorf("%.300s", got.Error)
	}
	if err != nil {
		opened.Close()
		return nil, result, err
	}
	return opened, got.Result, nil
}

// Accept waits for the desktop's next stream. Call [ReadRequest] and then [Answer] on it.
func (l *Link) Accept() (net.Conn, error) { return l.mux.Accept() }

// ReadRequest reads what a stream is for.
func ReadRequest(stream io.Reader) (request Request, err error) {
	err = readMessage(stream, &request, maxRequest)
	return request, err
}

// Answer sends a job's result, or its error.
func Answer(stream io.Writer, result any, failure error) error {
	if failure != nil {
		return errors.Join(failure, writeMessage(stream, answer[any]{Error: failure.Error()}))
	}
	return writeMessage(stream, answer[any]{Result: result})
}

func writeMessage(w io.Writer, message any) error {
	content, err := json.Marshal(message)
	if err == nil {
		_, err = w.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(content))), content...))
	}
	return err
}

func readMessage(r io.Reader, into any, limit uint32) error {
	var size uint32
	if err := binary.Read(r, binary.BigEndian, &size); err != nil {
		return err
	}
	if size > limit {
		return fmt.Errorf("a message on the link has %d bytes, and the limit is %d", size, limit)
	}
	content, err := io.ReadAll(io.LimitReader(r, int64(size)))
	if err != nil {
		return err
	}
	return json.Unmarshal(content, into)
}
