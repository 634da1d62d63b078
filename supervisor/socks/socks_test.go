package socks

import (
	"context"
	"errors"
	"io"
	"net"
	"testing"

	"golang.org/x/net/proxy"
)

func TestAnAddressReachesTheDialerUnresolved(t *testing.T) {
	const refused = "localhost:1"
	server, err := Listen(func(_ context.Context, address string) (net.Conn, error) {
		if address == refused {
			return nil, errors.New("refused")
		}
		ours, theirs := net.Pipe()
		go func() {
			defer theirs.Close()
			_, _ = io.WriteString(theirs, address) // A failure shows at the reader.
		}()
		return ours, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	client, err := proxy.SOCKS5("tcp", server.Address(), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, address := range []string{"app.localhost:3000", "127.0.0.1:443", "[::1]:65535"} {
		conn, err := client.Dial("tcp", address)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := io.ReadAll(conn); string(got) != address {
			t.Errorf("%s was dialled as %q", address, got)
		}
		conn.Close()
	}
	if _, err := client.Dial("tcp", refused); err == nil {
		t.Error("a refusal passed for a connection")
	}
}
