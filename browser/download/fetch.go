package download

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"time"
)

const (
	attempts          = 4
	defaultRetryPause = time.Second
	defaultStallLimit = 30 * time.Second
)

var errStalled = errors.New("the server stopped sending")

// transient marks an error that may not happen again on a retry.
type transient struct{ error }

func (p transient) Unwrap() error { return p.error }

// retry repeats attempt, with pauses that double, while its error is transient.
func (in Installer) retry(ctx context.Context, attempt func() error) error {
	pause := cmp.Or(in.retryPause, defaultRetryPause)
	for n := 1; ; n++ {
		err := attempt()
		if !errors.As(err, new(transient)) {
			return err
		}
		if n == attempts {
			return fmt.Errorf("%w (tried %d times)", err, attempts)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
			pause *= 2
		}
	}
}

// fetch downloads into archive. It resumes where an earlier attempt stopped, if the server supports ranges.
func (in Installer) fetch(ctx context.Context, stable build, archive *os.File) error {
	done, err := archive.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	response, err := in.get(ctx, stable.url, done)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusPartialContent {
		done = 0
		if err := archive.Truncate(0); err != nil {
			return err
		}
	}
	total := response.ContentLength
	if total >= 0 {
		total += done
	}
	to := io.MultiWriter(archive, in.Progress(stable.version, done, total))
	_, err = io.Copy(to, io.LimitReader(response.Body, largestBrowser-done))
	return err
}

// get requests address, starting at byte offset. There is no overall timeout, but the request fails if no data arrives
// for stallLimit.
func (in Installer) get(ctx context.Context, address *url.URL, offset int64) (*http.Response, error) {
	request, err := http.NewRequest(http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	ctx, cancel := context.WithCancelCause(ctx)
	body := &watchedBody{limit: cmp.Or(in.stallLimit, defaultStallLimit), cancel: cancel}
	body.watchdog = time.AfterFunc(body.limit, func() { cancel(errStalled) })

	response, err := http.DefaultClient.Do(request.WithContext(ctx))
	if err != nil {
		body.release()
		return nil, transient{cmp.Or(errors.Unwrap(err), err)} // the caller names the URL
	}
	body.ReadCloser, response.Body = response.Body, body
	status := response.StatusCode
	if status == http.StatusOK || status == http.StatusPartialContent {
		return response, nil
	}
	body.Close()
	err = fmt.Errorf("the server answered %s", response.Status)
	if status >= http.StatusInternalServerError || status == http.StatusTooManyRequests {
		err = transient{err}
	}
	return nil, err
}

// watchedBody cancels its request when nothing has arrived for a while. Its errors are transient.
type watchedBody struct {
	io.ReadCloser
	limit    time.Duration
	watchdog *time.Timer
	cancel   context.CancelCauseFunc
}

func (b *watchedBody) Read(p []byte) (int, error) {
	b.watchdog.Reset(b.limit)
	n, err := b.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = transient{fmt.Errorf("the transfer was cut off: %w", err)}
	}
	return n, err
}

func (b *watchedBody) Close() error {
	defer b.release()
	return b.ReadCloser.Close()
}

func (b *watchedBody) release() {
	b.watchdog.Stop()
	b.cancel(nil)
}
