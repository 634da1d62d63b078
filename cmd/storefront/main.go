// Storefront serves a small shop on which to try Gloss. See package shop for its query flags.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"

	"gloss/cmd/storefront/shop"
)

func main() {
	port := flag.String("port", cmp.Or(os.Getenv("PORT"), "4400"), "the port to serve on, which PORT also sets")
	bar := flag.String("bar", "bar", "the bar's `folder`, from which ?gloss is bundled")
	flag.Parse()
	if err := serve(*port, *bar); err != nil {
		fmt.Fprintln(os.Stderr, "storefront:", err)
		os.Exit(1)
	}
}

func serve(port, bar string) error {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", port))
	if err != nil {
		return fmt.Errorf("%w; choose another port with -port or PORT", err)
	}
	fmt.Printf("The storefront is at http://localhost:%d/\n", listener.Addr().(*net.TCPAddr).Port)
	server := http.Server{Handler: shop.Handler(bar), ReadHeaderTimeout: 10 * time.Second}
	return server.Serve(listener)
}
