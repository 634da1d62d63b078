package relay

// What the desktop asks of this machine.

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"strings"
	"time"

	"gloss/sessions/home"
	"gloss/supervisor/link"
	"gloss/supervisor/workspace"
)

const dialLimit = 30 * time.Second

// doJobs handles the desktop's requests until the link is dead.
func (r *relay) doJobs(ctx context.Context, l *link.Link) {
	for {
		stream, err := l.Accept()
		if err != nil {
			return
		}
		r.tasks.Go(func() {
			defer stream.Close()
			_ = doJob(ctx, stream) // doJob has sent the error to the desktop, if it could.
		})
	}
}

func doJob(ctx context.Context, stream net.Conn) error {
	request, err := link.ReadRequest(stream)
	if err != nil {
		return err
	}
	switch request.Job {
	case link.Dial:
		server, err := dial(ctx, request.Args)
		if err != nil {
			return link.Answer(stream, nil, err)
		}
		defer server.Close()
		if err := link.Answer(stream, nil, nil); err != nil {
			return err
		}
		link.Join(stream, server)
		return nil
	case link.Search:
		var asked link.SearchRequest
		if err := json.Unmarshal(request.Args, &asked); err != nil {
			return link.Answer(stream, nil, err)
		}
		answer, err := workspace.Local(home.Identity{Dir: asked.Dir}).Search(ctx, asked.Query)
		return link.Answer(stream, answer, err)
	default:
		return link.Answer(stream, nil, fmt.Errorf("there is no job %q", request.Job))
	}
}

func dial(ctx context.Context, args json.RawMessage) (net.Conn, error) {
	var address string
	if err := json.Unmarshal(args, &address); err != nil {
		return nil, err
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	dialer := net.Dialer{Timeout: dialLimit}
	// As in a browser, localhost and every name under it mean both loopback addresses, whatever the resolver says.
	if strings.HasSuffix("."+strings.TrimSuffix(host, "."), ".localhost") {
		if conn, err := dialer.DialContext(ctx, "tcp", net.JoinHostPort("::1", port)); err == nil {
			return conn, nil
		}
		host = "127.0.0.1"
	}
	return dialer.DialContext(ctx, "tcp", net.JoinHostPort(host, port))
}
