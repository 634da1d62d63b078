package link

// A response can contain a picture's path under any key and at any depth, so pictures are recognised by the form of their paths.

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"

	"gloss/httpapi"
	"gloss/sessions/home"
)

// PicturesHeader holds the query-escaped path of the folder where the other machine keeps its copies of the session's pictures.
const PicturesHeader = "Gloss-Pictures"

// Picture is a file in one of a session's review folders.
type Picture struct {
	Review int    `json:"review"`
	Name   string `json:"name"`
}

// Path is the picture's path relative to the session's reviews folder, and to [PicturesEndpoint].
func (p Picture) Path() string { return "/" + strconv.Itoa(p.Review) + "/" + p.Name }

// pictureEnd is the rest of a JSON string that is a picture's path.
var pictureEnd = regexp.MustCompile(`^(\d{1,9})/([\w.+-]+)"`)

// FindPictures lists, once each, the pictures under dir that a JSON answer names.
func FindPictures(answer []byte, dir string) (pictures []Picture) {
	seen := map[Picture]bool{}
	for _, rest := range bytes.Split(answer, pathStart(dir))[1:] {
		if picture, ok := readPicture(rest); ok && !seen[picture] {
			seen[picture], pictures = true, append(pictures, picture)
		}
	}
	return pictures
}

// MovePictures rewrites the picture paths in a JSON answer from one folder to another.
func MovePictures(answer []byte, from, to string) []byte {
	before, after := pathStart(from), pathStart(to)
	parts := bytes.Split(answer, before)
	moved := bytes.Clone(parts[0])
	for _, rest := range parts[1:] {
		start := before
		if _, ok := readPicture(rest); ok {
			start = after
		}
		moved = append(append(moved, start...), rest...)
	}
	return moved
}

func readPicture(rest []byte) (Picture, bool) {
	match := pictureEnd.FindSubmatch(rest)
	if match == nil {
		return Picture{}, false
	}
	review, _ := strconv.Atoi(string(match[1])) // It is nine digits at most.
	return Picture{review, string(match[2])}, home.IsPictureName(string(match[2]))
}

// pathStart returns the start of a JSON string that holds a path under dir.
func pathStart(dir string) []byte {
	var quoted strings.Builder
	_ = httpapi.WriteJSON(&quoted, dir+"/") // Any string can be written.
	return []byte(strings.TrimSuffix(quoted.String(), "\"\n"))
}
