package devtools

import (
	"context"
	"errors"
	"strings"
)

// callError is a failed DevTools call. Its text uses protocol terms, and is meant for logs.
type callError struct {
	method string
	cause  error
}

func (e *callError) Error() string { return e.method + ": " + e.cause.Error() }

func (e *callError) Unwrap() error { return e.cause }

// Reword replaces the text of a failed DevTools call in err with a message for users. Any other error is returned unchanged.
func Reword(err error) error {
	call, ok := errors.AsType[*callError](err)
	if !ok {
		return err
	}
	words := "the browser reported an error. Try again"
	switch {
	case errors.Is(call, ErrGone):
		words = ErrGone.Error()
	case errors.Is(call, context.DeadlineExceeded):
		words = "the browser did not answer in time. Try again"
	}
	return errors.New(strings.Replace(err.Error(), call.Error(), words, 1))
}
