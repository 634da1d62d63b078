package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTheBarsTypesMatchGos(t *testing.T) {
	t.Chdir("..")
	want, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(output); err != nil || !bytes.Equal(got, want) {
		t.Errorf("%s is stale (%v): run make generate", output, err)
	}
}
