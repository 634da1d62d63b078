package review

import (
	"errors"

	"gloss/browser/picture"
	"gloss/sessions"
	"gloss/sessions/home"
)

// StoreDrawings writes the picture with the strokes for each comment that has a drawing. It returns the last error.
func StoreDrawings(folder home.Folder, comments []sessions.Comment) (err error) {
	for _, comment := range comments {
		drawing := comment.Drawing()
		if drawing == nil || folder.HasPicture(drawing.File()) {
			continue
		}
		clean, _ := folder.ReadFile(drawing.Picture) // If this fails, so does the decoding below.
		if drawn, failure := picture.WithStrokes(clean, drawing.Strokes, sessions.DrawingUnits); failure != nil {
			err = errors.New("the picture under the drawing is gone: remove the drawing, then try again")
		} else if failure := folder.WriteFile(drawing.File(), drawn); failure != nil {
			err = SaveError(failure)
		}
	}
	return err
}
