package client

// Parses options as an agent types them. Pictures are read here, on the agent's machine and with the agent's permissions.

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
	// onlyAddress matches a value that looks like an address, and is unlikely to be a file name.
	onlyAddress = regexp.MustCompile(`^(?i:[?#]|//|[a-z][a-z0-9+.-]+:)`)
	// onlyFile matches a value that starts with ~/, or that has a picture's extension and no query or fragment.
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

// readOption treats a value as a picture if it has a picture's extension, or names a file that is not a web page.
func readOption(value, dir string) (httpapi.OptionRequest, error) {
	if value == "" {
		return httpapi.OptionRequest{}, errors.New("nothing follows its =: give an address or a picture, as in " + optionExample)
	}
	path := value
	if rest, ok := strings.CutPrefix(value, "~/"); ok { // A shell does not expand ~ inside quotes.
		home, _ := os.UserHomeDir() // On error, the file is reported as missing.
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

// readPicture refuses a file that is not a picture, because the content may be sent to a session on another machine.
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
