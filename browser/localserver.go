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

// requestLocally sends a request to a server on the project's machine. It bypasses the browser, so it sends no cookies.
// It does not follow redirects.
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
			_, port, _ := net.SplitHostPort(server) // The transport always includes a port.
			return project.Dial(ctx, network, net.JoinHostPort(host, port))
		},
		TLSClientConfig:   &tls.Config{InsecureSkipVerify: true}, // Dev servers use self-signed certificates.
		ForceAttemptHTTP2: true,
		DisableKeepAlives: true,
	}
	return transport.RoundTrip(request)
}
