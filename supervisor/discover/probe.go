package discover

// Requests a port's front page, and classifies the response.

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"gloss/supervisor/internal/chans"
)

// Answer is what a port does when it is asked for "/".
type Answer int

// The answers.
const (
	// Other is another protocol, or a redirect to another port of the same worktree.
	Other Answer = iota
	// Page is an HTML page, a redirect to a login, or an HTTP server that is still preparing its response.
	Page
	// ErrorPage is a request for a password, or a 401, 403 or 5xx in HTML. An API may also respond this way.
	ErrorPage
	// Text is a success that is neither HTML nor JSON, such as a fragment with no content type.
	Text
	// Data is any other HTTP answer, such as JSON or a request for a WebSocket.
	Data
	// NotFound is a 404 in HTML. It may come from an API, or from an app that is served under a sub-path.
	NotFound
	// Silent is no answer in time.
	Silent
)

const (
	// briefWait is the timeout for every port. A slow or silent port gets longWait if no other port has a page.
	briefWait, longWait = 3 * time.Second, 10 * time.Second
	maxRedirects        = 5
)

// candidate is a listener to probe, with the addresses that reach it.
type candidate struct {
	listener
	host string // with the port, as it goes in a URL
	ips  []netip.Addr
}

// newCandidate uses the host name "localhost", which dev servers and their cookies expect, unless that name could reach
// another process.
func newCandidate(l listener, sharesPort bool) candidate {
	ipv4, ipv6 := netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()
	ips := []netip.Addr{l.address.Addr()}
	switch {
	case ips[0] == netip.IPv4Unspecified():
		ips[0] = ipv4
	case ips[0] == netip.IPv6Unspecified() && sharesPort:
		ips[0] = ipv6
	case ips[0] == netip.IPv6Unspecified():
		ips = []netip.Addr{ipv6, ipv4} // Containers often have no ::1.
	}
	host := ips[0].String()
	if !sharesPort && (ips[0] == ipv4 || ips[0] == ipv6) {
		host = "localhost"
	}
	return candidate{l, net.JoinHostPort(host, strconv.Itoa(int(l.address.Port()))), ips}
}

// dial connects to the listener, and ignores the address that it is given.
func (c candidate) dial(ctx context.Context, network, _ string) (conn net.Conn, err error) {
	for _, ip := range c.ips {
		if conn, err = new(net.Dialer).DialContext(ctx, network, netip.AddrPortFrom(ip, c.address.Port()).String()); err == nil {
			break
		}
	}
	return conn, err
}

// reply is the outcome of a probe.
type reply struct {
	answer  Answer
	scheme  string
	slow    bool   // it speaks HTTP, but has not answered yet
	leadsTo string // the other local port that it redirects to, if any
}

func probeAll(ctx context.Context, candidates []candidate) (servers []Server) {
	var requests, waits sync.WaitGroup
	defer requests.Wait()
	ctx, cancel := context.WithTimeout(ctx, longWait)
	defer cancel()
	replies, pending := make([]reply, len(candidates)), make([]func() reply, len(candidates))
	for i, c := range candidates {
		pending[i] = sync.OnceValue(func() reply { return c.probe(ctx) })
		answered := make(chan struct{})
		requests.Go(func() {
			defer close(answered)
			pending[i]()
		})
		waits.Go(func() {
			select {
			case <-answered:
			case <-time.After(briefWait):
				replies[i] = c.probeSlow(ctx)
			}
			if chans.IsClosed(answered) {
				replies[i] = pending[i]()
			}
		})
	}
	waits.Wait()
	hasPage := slices.ContainsFunc(replies, func(r reply) bool { return r.answer == Page && !r.slow })
	for i := range replies {
		if !hasPage && pending[i]().answer != Silent {
			replies[i] = pending[i]()
		}
	}
	for i, c := range candidates {
		answer := replies[i].answer
		for j, other := range candidates {
			// A port that only redirects to another one here, as from http to https, is the same site.
			if replies[i].leadsTo == strconv.Itoa(int(other.address.Port())) && slices.Contains([]Answer{Page, ErrorPage, Text}, replies[j].answer) && replies[j].leadsTo == "" {
				answer = Other
			}
		}
		servers = append(servers, Server{URL: cmp.Or(replies[i].scheme, "http") + "://" + c.host + "/", Program: c.program, Dir: c.dir, Answer: answer})
	}
	return servers
}

// probe tries http first, because many dev servers log an error for a TLS handshake.
func (c candidate) probe(ctx context.Context) reply {
	r, understood := c.get(ctx, "http")
	if !understood {
		r, understood = c.get(ctx, "https")
	}
	if !understood && ctx.Err() != nil {
		return reply{answer: Silent}
	}
	return r
}

// get follows redirects for as long as they stay on the port.
func (c candidate) get(ctx context.Context, scheme string) (r reply, understood bool) {
	transport := &http.Transport{
		DialContext:       c.dial,
		TLSClientConfig:   &tls.Config{InsecureSkipVerify: true}, // Dev servers use self-signed certificates.
		ForceAttemptHTTP2: true,
		DisableKeepAlives: true,
	}
	address := &url.URL{Scheme: scheme, Host: c.host, Path: "/"}
	port := address.Port()
	for redirects := range maxRedirects {
		request := &http.Request{Method: http.MethodGet, URL: address, Header: http.Header{"Accept": {"text/html,*/*;q=0.8"}}}
		response, err := transport.RoundTrip(request.WithContext(ctx))
		if err != nil && redirects == 0 {
			return reply{}, false
		} else if err != nil {
			break
		}
		next, err := response.Location()
		if err != nil || response.StatusCode/100 != 3 {
			defer response.Body.Close()
			// 400 is how a TLS server answers plain HTTP.
			return reply{answer: classify(response), scheme: scheme}, response.StatusCode != http.StatusBadRequest
		}
		_ = response.Body.Close()
		if !isLocal(next.Hostname()) && next.Host != c.host {
			break // For example, a login on another site.
		}
		if next.Port() != port {
			return reply{answer: Page, scheme: scheme, leadsTo: next.Port()}, true
		}
		address = next
	}
	return reply{answer: Page, scheme: scheme}, true
}

func isLocal(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

func classify(response *http.Response) Answer {
	kind, status := strings.ToLower(response.Header.Get("Content-Type")), response.StatusCode
	if kind == "" && status != http.StatusSwitchingProtocols {
		start := make([]byte, 512)
		n, _ := response.Body.Read(start) // One read is enough to detect the type.
		kind = http.DetectContentType(start[:n])
		if body := strings.TrimSpace(string(start[:n])); strings.HasPrefix(body, "{") || strings.HasPrefix(body, "[") {
			kind = "application/json"
		}
	}
	switch {
	case status == http.StatusUnauthorized && strings.HasPrefix(strings.ToLower(response.Header.Get("WWW-Authenticate")), "basic"):
		return ErrorPage
	case response.ContentLength == 0:
		return Data
	case status/100 == 2 && strings.Contains(kind, "html"):
		return Page
	case status/100 == 2 && !strings.Contains(kind, "json"):
		return Text
	case !strings.Contains(kind, "html"):
		return Data
	case status == http.StatusNotFound:
		return NotFound
	case status/100 == 5, status == http.StatusUnauthorized, status == http.StatusForbidden:
		return ErrorPage
	}
	return Data
}

// probeSlow distinguishes a dev server that is still compiling its page from a port that does not speak HTTP. An HTTP
// server rejects a malformed request at once, without calling the app.
func (c candidate) probeSlow(ctx context.Context) reply {
	for _, scheme := range []string{"https", "http"} {
		if c.refusesBadRequest(ctx, scheme) {
			return reply{answer: Page, scheme: scheme, slow: true}
		}
	}
	return reply{answer: Silent}
}

func (c candidate) refusesBadRequest(ctx context.Context, scheme string) bool {
	ctx, cancel := context.WithTimeout(ctx, time.Second/2)
	defer cancel()
	conn, err := c.dial(ctx, "tcp", "")
	if err != nil {
		return false
	}
	defer conn.Close()
	deadline, _ := ctx.Deadline()
	_ = conn.SetDeadline(deadline) // If the connection is closed, the calls below fail too.
	stream := conn
	if scheme == "https" {
		stream = tls.Client(conn, &tls.Config{InsecureSkipVerify: true, ServerName: "localhost"})
	}
	_, _ = fmt.Fprint(stream, "GET / HTTP/1.1\r\nnot a header\r\n\r\n")
	start := make([]byte, len("HTTP/"))
	_, _ = io.ReadFull(stream, start)
	return string(start) == "HTTP/"
}
