package httpapi

import (
	"context"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// Server is one port on loopback.
type Server struct {
	listener net.Listener
	http     http.Server
	serving  sync.WaitGroup
}

// Listen opens a port, or any free port for 0. Connections wait until [Server.Serve] is called.
func Listen(port int) (*Server, error) {
	listener, err := net.Listen("tcp", address(port))
	if err != nil {
		return nil, err
	}
	// The timeouts drop slow and idle clients.
	return &Server{listener: listener, http: http.Server{
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       20 * time.Second,
		WriteTimeout:      2 * LongestHold,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    64 << 10,
	}}, nil
}

// Port returns the port that the server listens on.
func (s *Server) Port() int { return s.listener.Addr().(*net.TCPAddr).Port }

// Serve handles requests in the background.
func (s *Server) Serve(handler http.Handler) {
	s.http.Handler = handler
	s.serving.Go(func() { _ = s.http.Serve(s.listener) }) // It ends when the listener is closed.
}

// StopListening frees the port. Requests in progress continue, so a handler may call it.
func (s *Server) StopListening() {
	_ = s.listener.Close() // It may be closed already.
	s.serving.Wait()
}

// Close stops listening, gives requests in progress a second to finish, and then closes their connections.
func (s *Server) Close() {
	s.StopListening()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if s.http.Shutdown(ctx) != nil {
		_ = s.http.Close() // Its only error would be the listener's.
	}
}

// BaseURL returns the URL of the API on a port.
func BaseURL(port int) string { return "http://" + address(port) }

func address(port int) string { return net.JoinHostPort("127.0.0.1", strconv.Itoa(port)) }
