package discover

// Asking a port for its front page.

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
	// Other is another protocol, or a redirect to another of the worktree's ports.
	Other Answer = iota
	// Page includes a redirect to a login, and an HTTP server that is still preparing its answer.
	Page
	// ErrorPage is a request for a password, or a 401, 403 or 5xx in HTML. An API may answer so too.
	ErrorPage
	// Text is a success that is neither HTML nor JSON, such as a fragment with no content type.
	Text
	// Data is any other HTTP answer, such as JSON or a request for a WebSocket.
	Data
	// NotFound is a 404 in HTML, which comes from an API as often as from an app that lives under a path.
	NotFound
	// Silent is no answer in time.
	Silent
)

const (
	// briefWait is how long every port gets. A slow or silent one gets longWait if no other has a page.
	briefWait, longWait = 3 * time.Second, 10 * time.Second
	maxRedirects        = 5
)

// target is a listener, with the ways to reach it.
type target struct {
	listener
	host string // with the port, as it goes in a URL
	ips  []netip.Addr
}

// newTarget names a listener "localhost", as dev servers and their cookies expect, unless that may lead to another process.
func newTarget(l listener, sharesPort bool) target {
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
	return target{l, net.JoinHostPort(host, strconv.Itoa(int(l.address.Port()))), ips}
}

// dial goes to the listener, whatever the address.
func (t target) dial(ctx context.Context, network, _ string) (conn net.Conn, err error) {
	for _, ip := range t.ips {
		if conn, err = new(net.Dialer).DialContext(ctx, network, netip.AddrPortFrom(ip, t.address.Port()).String()); err == nil {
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

func probeAll(ctx context.Context, targets []target) (servers []Server) {
	var requests, waits sync.WaitGroup
	defer requests.Wait()
	ctx, cancel := context.WithTimeout(ctx, longWait)
	defer cancel()
	replies, pending := make([]reply, len(targets)), make([]func() reply, len(targets))
	for i, t := range targets {
		pending[i] = sync.OnceValue(func() reply { return t.probe(ctx) })
		answered := make(chan struct{})
		requests.Go(func() {
			defer close(answered)
			pending[i]()
		})
		waits.Go(func() {
			select {
			case <-answered:
			case <-time.After(briefWait):
				replies[i] = t.probeSlow(ctx)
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
	for i, t := range targets {
		answer := replies[i].answer
		for j, other := range targets {
			// A port that only redirects to another one here, as from http to https, is the same site.
			if replies[i].leadsTo == strconv.Itoa(int(other.address.Port())) && slices.Contains([]Answer{Page, ErrorPage, Text}, replies[j].answer) && replies[j].leadsTo == "" {
				answer = Other
			}
		}
		servers = append(servers, Server{URL: cmp.Or(replies[i].scheme, "http") + "://" + t.host + "/", Program: t.program, Dir: t.dir, Answer: answer})
	}
	return servers
}

// probe tries http first, because many dev servers log an error for a TLS handshake.
func (t target) probe(ctx context.Context) reply {
	r, understood := t.get(ctx, "http")
	if !understood {
		r, understood = t.get(ctx, "https")
	}
	if !understood && ctx.Err() != nil {
		return reply{answer: Silent}
	}
	return r
}

// get follows redirects for as long as they stay on the port.
func (t target) get(ctx context.Context, scheme string) (r reply, understood bool) {
	transport := &http.Transport{
		DialContext:       t.dial,
		TLSClientConfig:   &tls.Config{InsecureSkipVerify: true}, // Dev servers sign their own.
		ForceAttemptHTTP2: true,
		DisableKeepAlives: true,
	}
	address := &url.URL{Scheme: scheme, Host: t.host, Path: "/"}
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
		if !isLocal(next.Hostname()) && next.Host != t.host {
			break // A login on another site, say.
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
		n, _ := response.Body.Read(start) // What has come is enough.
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

// probeSlow tells a dev server that is compiling its page from a port that does not speak HTTP.
// The former refuses a malformed request at once, without asking the app.
func (t target) probeSlow(ctx context.Context) reply {
	for _, scheme := range []string{"https", "http"} {
		if t.refusesBadRequest(ctx, scheme) {
			return reply{answer: Page, scheme: scheme, slow: true}
		}
	}
	return reply{answer: Silent}
}

func (t target) refusesBadRequest(ctx context.Context, scheme string) bool {
	ctx, cancel := context.WithTimeout(ctx, time.Second/2)
	defer cancel()
	conn, err := t.dial(ctx, "tcp", "")
	if err != nil {
		return false
	}
	defer conn.Close()
	deadline, _ := ctx.Deadline()
	_ = conn.SetDeadline(deadline) // It fails only on a closed connection, as what follows would.
	stream := conn
	if scheme == "https" {
		stream = tls.Client(conn, &tls.Config{InsecureSkipVerify: true, ServerName: "localhost"})
	}
	_, _ = fmt.Fprint(stream, "GET / HTTP/1.1\r\nnot a header\r\n\r\n")
	start := make([]byte, len("HTTP/"))
	_, _ = io.ReadFull(stream, start)
	return string(start) == "HTTP/"
}
