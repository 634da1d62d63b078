package sessions

import (
	"slices"
	"strings"
)

var pictureTypes = []string{"image/png", "image/jpeg", "image/gif", "image/webp"}

// PictureExtension returns the file extension, with its dot, for a picture that the reviewer or the agent adds. It refuses
// a picture that is too large or has an unsupported type.
func PictureExtension(contentType string, bytes int) (string, error) {
	switch {
	case bytes > MaxPictureBytes:
		return "", refuse(Invalid, "a picture can be 10 MiB at most: use a smaller one")
	case !slices.Contains(pictureTypes, contentType):
		return "", refuse(Invalid, "that is not a picture in a supported format: use PNG, JPEG, GIF or WebP")
	}
	return "." + strings.TrimPrefix(contentType, "image/"), nil
}
