package inspect

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

const (
	maxDownload  = 16 << 20
	maxRedirects = 3
)

var (
	errOtherOrigin = errors.New("not on the page's own origin")
	errTooLarge    = errors.New("too large")
)

// An origin is the only server that we fetch from on a page's behalf. The zero origin allows nothing.
type origin struct{ scheme, host string }

func originOf(address string) origin {
	u, err := url.Parse(address)
	if err != nil || !isWebURL(address) {
		return origin{}
	}
	return origin{u.Scheme, strings.ToLower(u.Host)}
}

func (o origin) has(address string) bool { return o != origin{} && originOf(address) == o }

// A server is an origin and the way to reach it.
type server struct {
	origin
	dial func(ctx context.Context, network, address string) (net.Conn, error)
}

// get fetches a URL of the origin, without the page's cookies.
func (s server) get(ctx context.Context, address string) ([]byte, error) {
	if !s.has(address) {
		return nil, errOtherOrigin
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := s.client(request.URL.Hostname()).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("status %s", response.Status)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxDownload+1))
	if len(body) > maxDownload {
		return nil, errTooLarge
	}
	return body, err
}

func (s server) client(hostname string) *http.Client {
	// As in a browser, every name under localhost is this machine, whatever the resolver says.
	isLocalName := hostname == "localhost" || strings.HasSuffix(hostname, ".localhost")
	ip, _ := netip.ParseAddr(hostname) // A name gives the zero address, which is not loopback.
	return &http.Client{
		Transport: &http.Transport{
			DisableKeepAlives: true,
			// Dev servers use self-signed certificates.
			TLSClientConfig: &tls.Config{InsecureSkipVerify: isLocalName || ip.IsLoopback()},
			DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
				if isLocalName {
					address = "localhost" + address[strings.LastIndexByte(address, ':'):]
				}
				return s.dial(ctx, network, address)
			},
		},
		CheckRedirect: func(next *http.Request, before []*http.Request) error {
			if !s.has(next.URL.String()) || len(before) > maxRedirects {
				return errOtherOrigin
			}
			return nil
		},
	}
}
