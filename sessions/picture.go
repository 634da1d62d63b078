package sessions

import (
	"slices"
	"strings"
)

var pictureTypes = []string{"image/png", "image/jpeg", "image/gif", "image/webp"}

// PictureExtension gives the extension, with its dot, for a picture that the reviewer or the agent adds.
// It refuses one of another type, or of too many bytes.
func PictureExtension(contentType string, bytes int) (string, error) {
	switch {
	case bytes > MaxPictureBytes:
		return "", refuse(Invalid, "a picture can be 10 MiB at most: use a smaller one")
	case !slices.Contains(pictureTypes, contentType):
		return "", refuse(Invalid, "that is not a picture in a supported format: use PNG, JPEG, GIF or WebP")
	}
	return "." + strings.TrimPrefix(contentType, "image/"), nil
}
