package devtools

import (
	"context"
	"errors"
	"strings"
)

// callError is a call's failure in the protocol's own terms, which are for logs.
type callError struct {
	method string
	cause  error
}

func (e *callError) Error() string { return e.method + ": " + e.cause.Error() }

func (e *callError) Unwrap() error { return e.cause }

// Reword replaces the part of err that comes from a failed call with words for a person.
// Any other error is returned as it is.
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
