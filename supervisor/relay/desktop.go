package relay

// Calling the desktop's endpoints, and copying the pictures that its answers name.

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"

	"golang.org/x/sync/errgroup"

	"gloss/httpapi"
	"gloss/sessions/home"
	"gloss/supervisor/link"
)

type desktop struct {
	copies home.Home // where pictures go
	conn   *http.ClientConn
}

// acceptDesktop waits for the link's first stream.
func acceptDesktop(ctx context.Context, h home.Home, l *link.Link) (*desktop, error) {
	stream, err := l.Accept()
	if err != nil {
		return nil, err
	}
	if _, err := link.ReadRequest(stream); err != nil {
		return nil, err
	}
	if err := link.Answer(stream, nil, nil); err != nil {
		return nil, err
	}
	transport := &http.Transport{
		Protocols:   new(http.Protocols),
		DialContext: func(context.Context, string, string) (net.Conn, error) { return stream, nil },
	}
	transport.Protocols.SetUnencryptedHTTP2(true)
	conn, err := transport.NewClientConn(ctx, "http", "localhost:80")
	return &desktop{h.Relay(), conn}, err
}

// post calls an endpoint of the machine or, given an id, of that session.
func (d *desktop) post(ctx context.Context, id, endpoint string, body, result any) error {
	var content bytes.Buffer
	if err := httpapi.WriteJSON(&content, body); err != nil {
		return err
	}
	status, answer, err := d.call(ctx, http.MethodPost, id, endpoint, content.Bytes())
	if err != nil {
		return err
	}
	return httpapi.Decode(status, answer, result)
}

// call sends a request, and copies every picture that the answer names to this machine before it returns. Its only
// error is [link.ErrDown].
func (d *desktop) call(ctx context.Context, method, id, endpoint string, body []byte) (status int, answer []byte, err error) {
	if status, answer, err = d.exchange(ctx, method, id, endpoint, body); err != nil || id == "" {
		return status, answer, err
	}
	const atOnce = 8
	var copying errgroup.Group
	copying.SetLimit(atOnce)
	for _, picture := range link.FindPictures(answer, d.copies.ReviewsDir(id)) {
		if folder := d.copies.Review(id, picture.Review); !folder.HasPicture(picture.Name) {
			copying.Go(func() error { return d.copyPicture(ctx, id, picture, folder) })
		}
	}
	return status, answer, copying.Wait()
}

func (d *desktop) copyPicture(ctx context.Context, id string, picture link.Picture, to home.Folder) error {
	switch status, content, err := d.exchange(ctx, http.MethodGet, id, link.PicturesEndpoint+picture.Path(), nil); {
	case status == http.StatusNotFound: // It has been deleted.
	case err != nil || status != http.StatusOK:
		return link.ErrDown
	default:
		_ = to.WriteFile(picture.Name, content) // A full disk must not stop the agent from getting the comments.
	}
	return nil
}

func (d *desktop) exchange(ctx context.Context, method, id, endpoint string, body []byte) (status int, answer []byte, err error) {
	header := http.Header{"Authorization": {"Bearer " + link.Token}}
	if id != "" {
		endpoint = link.SessionPath(id) + endpoint
		header.Set(link.PicturesHeader, url.QueryEscape(d.copies.ReviewsDir(id)))
	}
	request, err := http.NewRequestWithContext(ctx, method, "http://localhost"+endpoint, bytes.NewReader(body))
	if err != nil {
		return 0, nil, link.ErrDown
	}
	request.Header = header
	response, err := d.conn.RoundTrip(request)
	if err != nil {
		return 0, nil, link.ErrDown
	}
	answer, err = io.ReadAll(response.Body)
	if errors.Join(err, response.Body.Close()) != nil {
		return 0, nil, link.ErrDown
	}
	return response.StatusCode, answer, nil
}

// tidy deletes the copies of pictures that the desktop no longer has.
func (d *desktop) tidy(ctx context.Context, id string) {
	// List the copies first. A picture that is copied after the desktop has answered may be too new to be in the answer.
	stale := map[link.Picture]bool{}
	for _, folder := range d.copies.Folders(id) {
		for _, name := range folder.Pictures() {
			stale[link.Picture{Review: folder.Number(), Name: name}] = true
		}
	}
	var kept []link.Picture
	if len(stale) == 0 || d.post(ctx, id, link.PicturesEndpoint, nil, &kept) != nil {
		return
	}
	for _, picture := range kept {
		delete(stale, picture)
	}
	for picture := range stale {
		_ = d.copies.Review(id, picture.Review).RemoveFile(picture.Name) // The next tidy tries again.
	}
}
