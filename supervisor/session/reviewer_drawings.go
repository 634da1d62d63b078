package session

// The picture that the reviewer draws on.

import (
	"context"
	"errors"

	"gloss/bar"
	"gloss/sessions/home"
	"gloss/supervisor/capture"
	"gloss/supervisor/review"
)

func (r *reviewer) commentPicture(request bar.SaveRequest) (bar.PictureName, error) {
	s, snapshot := r.session, r.session.review.Snapshot()
	comment := review.NewComment(snapshot.Review, request.Note, r.message.Page, s.addressKey)
	if !snapshot.Review.HasOriginal(request.Note) {
		ctx, cancel := context.WithTimeout(s.ctx, capture.Limit)
		defer cancel()
		defer r.removeUnusedFiles(r.attachCaptures(ctx, snapshot, request.Note, &comment)...)
	}
	png, err := snapshot.Folder.ReadFile(comment.Screenshot)
	if err != nil && comment.Location() == r.tab.URL() { // The page was too busy to be photographed at the pick.
		png = r.capturer.Viewport(s.ctx).PNG
	}
	if len(png) == 0 {
		return bar.PictureName{}, errors.New("there is no picture to draw on: show the comment's page, then press Draw again")
	}
	name := home.NewFileName("viewport", ".png")
	if err := snapshot.Folder.WriteFile(name, png); err != nil {
		return bar.PictureName{}, review.SaveError(err)
	}
	return bar.PictureName{Name: name}, nil
}
