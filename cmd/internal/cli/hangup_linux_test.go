package cli

import (
	"os"
	"strings"
	"testing"
)

func TestAWaitThatNobodyReadsStopsWaiting(t *testing.T) {
	newProject(t).markOpen()
	reader, stdout, err := os.Pipe()
	must(t, err, reader.Close())
	defer stdout.Close()
	var stderr strings.Builder
	code := Run([]string{"wait", "--timeout", "5s"}, nil, stdout, &stderr)
	result{code: code, stderr: stderr.String()}.want(t, exitFailed, errNoReader.Error())
}
