package session

// The picture that the reviewer draws on, and the one with their strokes.

import (
	"context"
	"errors"

	"gloss/bar"
	"gloss/browser/picture"
	"gloss/sessions"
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

// storeDrawings writes the picture with the strokes for each comment that has a drawing. It gives the last error.
func storeDrawings(folder home.Folder, comments []sessions.Comment) (err error) {
	for _, comment := range comments {
		drawing := comment.Drawing()
		if drawing == nil || folder.HasPicture(drawing.File()) {
			continue
		}
		clean, _ := folder.ReadFile(drawing.Picture) // Without it, decoding fails.
		if drawn, failure := picture.WithStrokes(clean, drawing.Strokes, sessions.DrawingUnits); failure != nil {
			err = errors.New("the picture under the drawing is gone: remove the drawing, then try again")
		} else if failure := folder.WriteFile(drawing.File(), drawn); failure != nil {
			err = review.SaveError(failure)
		}
	}
	return err
}
