package browser

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"strings"
)

var errNotLocal = errors.New("the server is not on the project's machine")

// requestLocally asks a server on the project's machine without the browser, and so without cookies. It follows no redirect.
func requestLocally(ctx context.Context, project Project, method, address string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return nil, errNotLocal
	}
	host := request.URL.Hostname()
	if strings.HasSuffix(host, ".localhost") {
		host = "localhost"
	}
	if host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return nil, errNotLocal
	}
	request.Header.Set("Accept", "*/*")
	transport := &http.Transport{
		DialContext: func(ctx context.Context, network, server string) (net.Conn, error) {
			_, port, _ := net.SplitHostPort(server) // The transport always gives one.
			return project.Dial(ctx, network, net.JoinHostPort(host, port))
		},
		TLSClientConfig:   &tls.Config{InsecureSkipVerify: true}, // Dev servers sign their own.
		ForceAttemptHTTP2: true,
		DisableKeepAlives: true,
	}
	return transport.RoundTrip(request)
}
