// Command write rewrites the committed scripts. go generate runs it in the bar folder.
package main

import (
	"log"
	"os"

	"gloss/bar/bundle"
)

func main() {
	for _, script := range bundle.Scripts {
		output, err := script.Build()
		if err != nil {
			log.Fatal(err)
		}
		if err := os.WriteFile(script.Path(), output.Code, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
