package session

// The bar's requests for pictures: taking Afters, storing those that are pasted, and reading them back.

import (
	"errors"
	"net/http"

	"gloss/bar"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/review"
)

func (r *reviewer) captureAfters(request bar.CaptureAftersRequest) error {
	s := r.session
	snapshot := s.review.Snapshot() // Take it first, so that it is no newer than the check of the tab below.
	if snapshot.Review.Phase != sessions.Reviewing || !r.tab.ShowsLatestCode() || len(request.Shots) == 0 {
		return nil
	}
	return s.revisits.TakeAftersInTab(snapshot, request, r.capturer.Viewport(s.ctx), r.afterShots)
}

func (r *reviewer) attach(picture bar.PictureData) (bar.PictureName, error) {
	extension, err := sessions.PictureExtension(http.DetectContentType(picture.Data), len(picture.Data))
	snapshot := r.session.review.Snapshot()
	switch {
	case snapshot.Review.Phase == sessions.Approved:
		return bar.PictureName{}, errors.New("this review is approved; run `gloss open` to start another")
	case err != nil:
		return bar.PictureName{}, err
	}
	name := home.NewFileName("image", extension)
	if err := snapshot.Folder.WriteFile(name, picture.Data); err != nil {
		return bar.PictureName{}, review.SaveError(err)
	}
	return bar.PictureName{Name: name}, nil
}

func (r *reviewer) picture(picture bar.PictureName) (bar.PictureData, error) {
	content, err := r.session.review.Snapshot().Folder.ReadFile(picture.Name)
	if err != nil {
		return bar.PictureData{}, errors.New("that picture is gone")
	}
	return bar.PictureData{Data: content}, nil
}
