// Command write rewrites the committed scripts. go generate runs it in the bar folder.
package main

import (
	"log"
	"os"

	"gloss/bar/bundle"
)

func main() {
	for output, entry := range bundle.Outputs {
		script, err := bundle.Build(entry)
		if err != nil {
			log.Fatal(err)
		}
		if err := os.WriteFile(output, script, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
