package client

// Reading an option as an agent types it. Pictures are read here, on the agent's machine and with its rights.

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"gloss/httpapi"
	"gloss/sessions"
)

const optionExample = "'Tinted=/?variant=a' or 'Large=large.png'"

var (
	// onlyAddress matches what no file is likely to be called.
	onlyAddress = regexp.MustCompile(`^(?i:[?#]|//|[a-z][a-z0-9+.-]+:)`)
	// onlyFile matches a path that starts as only a file's does, and one with a picture's extension and no query.
	onlyFile = regexp.MustCompile(`^(?i:~/|[^?#]*\.(?:png|jpe?g|gif|webp|svg|avif|bmp|tiff?|heic)$)`)
	webPage  = regexp.MustCompile(`(?i)\.(?:html?|php)$`)
)

// ReadOptions reads options of the form LABEL=ADDRESS or LABEL=PICTURE. A picture's path may be relative to dir.
func ReadOptions(typed []string, dir string) ([]httpapi.OptionRequest, error) {
	labels, values := make([]string, len(typed)), make([]string, len(typed))
	for i, option := range typed {
		label, value, ok := strings.Cut(option, "=")
		if label = strings.TrimSpace(label); !ok || strings.HasPrefix(label, "/") || strings.HasPrefix(label, "?") || strings.Contains(label, "://") {
			return nil, fmt.Errorf("option %d is not LABEL=ADDRESS or LABEL=PICTURE: write it in quotes, as in %s", i+1, optionExample)
		}
		labels[i], values[i] = label, strings.TrimSpace(value)
	}
	labels, err := sessions.CleanLabels(labels)
	if err != nil {
		return nil, err
	}
	options := make([]httpapi.OptionRequest, len(typed))
	for i, label := range labels {
		if options[i], err = readOption(values[i], dir); err != nil {
			return nil, fmt.Errorf("option %q: %w", label, err)
		}
		options[i].Label = label
	}
	return options, nil
}

// readOption takes a value for a picture if it has a picture's extension, or names a file that is not a web page.
func readOption(value, dir string) (httpapi.OptionRequest, error) {
	if value == "" {
		return httpapi.OptionRequest{}, errors.New("nothing follows its =: give an address or a picture, as in " + optionExample)
	}
	path := value
	if rest, ok := strings.CutPrefix(value, "~/"); ok { // A shell leaves it alone in quotes.
		home, _ := os.UserHomeDir() // Without one, the file is reported as missing.
		path = filepath.Join(home, rest)
	} else if !filepath.IsAbs(value) {
		path = filepath.Join(dir, value)
	}
	info, err := os.Stat(path)
	isFile := err == nil && info.Mode().IsRegular()
	switch {
	case isFile && !webPage.MatchString(value):
		data, err := readPicture(path)
		return httpapi.OptionRequest{Data: data}, err
	case onlyFile.MatchString(value) && !onlyAddress.MatchString(value):
		return httpapi.OptionRequest{}, fmt.Errorf("there is no file %s: check the path or, if the app serves it, give its whole URL", path)
	}
	return httpapi.OptionRequest{URL: value}, nil
}

// readPicture sends nothing but a picture, since the session may be on another machine.
func readPicture(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w: give a picture that you can read", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, sessions.MaxPictureBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%w: give a picture that you can read", err)
	}
	if _, err := sessions.PictureExtension(http.DetectContentType(data), len(data)); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}
