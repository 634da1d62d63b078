// Package socks is the SOCKS5 proxy on loopback through which a browser context reaches another machine.
// It has only what Chromium uses: CONNECT, with no password.
package socks

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"slices"
	"strconv"
	"sync"
	"time"

	"gloss/supervisor/link"
)

// From RFC 1928.
const (
	version          = 5
	noAuthentication = 0
	connect          = 1

	ipv4Address = 1
	hostName    = 3
	ipv6Address = 4

	succeeded         = 0
	connectionRefused = 5
)

const connectLimit = 30 * time.Second

// Dialer connects to a host and a port.
type Dialer func(ctx context.Context, address string) (net.Conn, error)

// Server is a proxy that is listening.
type Server struct {
	listener net.Listener
	dial     Dialer
	stop     context.CancelFunc
	serving  sync.WaitGroup
}

// Listen serves on a free port. On systems that report a socket's owner, it accepts only this user's connections.
func Listen(dial Dialer) (*Server, error) {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Server{listener: listener, dial: dial, stop: stop}
	s.serving.Go(func() {
		for ctx.Err() == nil {
			if conn, err := listener.Accept(); err == nil {
				s.serving.Go(func() { s.serve(ctx, conn) })
			} else if ctx.Err() == nil {
				time.Sleep(100 * time.Millisecond) // The process is out of file descriptors.
			}
		}
	})
	return s, nil
}

// Address is the host and the port.
func (s *Server) Address() string { return s.listener.Addr().String() }

// Close returns once every connection is closed.
func (s *Server) Close() {
	s.stop()
	s.listener.Close()
	s.serving.Wait()
}

func (s *Server) serve(ctx context.Context, client net.Conn) {
	defer client.Close()
	defer context.AfterFunc(ctx, func() { client.Close() })()
	if !fromThisUser(client) {
		return
	}
	_ = client.SetReadDeadline(time.Now().Add(connectLimit)) // If the connection is closed, the read fails too.
	address, err := readRequest(client)
	if err != nil {
		return
	}
	_ = client.SetReadDeadline(time.Time{})
	ctx, cancel := context.WithTimeout(ctx, connectLimit)
	defer cancel()
	server, err := s.dial(ctx, address)
	if err != nil {
		reply(client, connectionRefused)
		return
	}
	reply(client, succeeded)
	link.Join(client, server)
}

func reply(client io.Writer, status byte) {
	_, _ = client.Write([]byte{version, status, 0, ipv4Address, 0, 0, 0, 0, 0, 0}) // If this fails, so does the next read.
}

var errUnsupported = errors.New("not a SOCKS5 CONNECT without a password")

func readRequest(client io.ReadWriter) (address string, err error) {
	// After an error, read returns zeros, which every check below rejects.
	read := func(count byte) []byte {
		data := make([]byte, count)
		if err == nil {
			_, err = io.ReadFull(client, data)
		}
		return data
	}
	if hello := read(2); hello[0] != version || !slices.Contains(read(hello[1]), noAuthentication) {
		return "", errUnsupported
	}
	if _, err := client.Write([]byte{version, noAuthentication}); err != nil {
		return "", err
	}
	var host string
	switch request := read(4); {
	case request[0] != version || request[1] != connect:
		return "", errUnsupported
	case request[3] == hostName:
		host = string(read(read(1)[0]))
	case request[3] == ipv4Address:
		host = net.IP(read(net.IPv4len)).String()
	case request[3] == ipv6Address:
		host = net.IP(read(net.IPv6len)).String()
	default:
		return "", errUnsupported
	}
	port := binary.BigEndian.Uint16(read(2))
	return net.JoinHostPort(host, strconv.Itoa(int(port))), err
}
