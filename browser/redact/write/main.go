// Command write rewrites masks.json. go generate runs it in the redact folder.
package main

import (
	"log"
	"os"

	"gloss/browser/redact"
)

func main() {
	if err := os.WriteFile("masks.json", redact.ScriptMasks(), 0o644); err != nil {
		log.Fatal(err)
	}
}
