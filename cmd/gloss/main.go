// Command gloss carries a person's review of a running web page to a coding agent, and the agent's answer back.
package main

import (
	"os"

	"gloss/cmd/internal/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
