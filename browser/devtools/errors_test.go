package devtools

import (
	"context"
	"errors"
	"fmt"
	"testing"
)

func TestRewordLeavesOutTheProtocol(t *testing.T) {
	failed := func(cause error) error {
		return fmt.Errorf("this page could not be read: %w", &callError{"Runtime.callFunctionOn", cause})
	}
	for want, err := range map[string]error{
		"this page could not be read: the browser reported an error. Try again":      failed(errors.New("{-32000 Cannot find context}")),
		"this page could not be read: the browser did not answer in time. Try again": failed(context.DeadlineExceeded),
		"this page could not be read: the tab or its browser has gone":               failed(ErrGone),
		"that picture is gone": errors.New("that picture is gone"),
	} {
		if got := Reword(err).Error(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
