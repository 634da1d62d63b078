package queue_test

import (
	"bytes"
	"log"
	"os"
	"slices"
	"strings"
	"testing"

	"gloss/browser/queue"
)

func TestAPanicFailsItsJobAlone(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged) // The default slog.Logger writes there.
	defer log.SetOutput(os.Stderr)

	var q queue.Queue
	var ran []int
	q.Add(func() { ran = append(ran, 1) })
	q.Add(func() { panic("a bug") })
	q.Add(func() { ran = append(ran, 3) })
	q.Close()

	if !slices.Equal(ran, []int{1, 3}) {
		t.Errorf("jobs %v ran", ran)
	}
	if text := logged.String(); !strings.Contains(text, "a bug") || !strings.Contains(text, "queue_test.go") {
		t.Errorf("the log lacks the panic or its stack: %s", text)
	}
}

func TestAClosedQueueRefusesJobs(t *testing.T) {
	var q queue.Queue
	q.Close()
	if q.Add(func() { t.Error("the job ran") }) {
		t.Error("the job was accepted")
	}
}
