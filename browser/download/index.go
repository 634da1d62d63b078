package download

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"strings"
)

const (
	indexName     = "last-known-good-versions-with-downloads.json"
	googleIndex   = "https://googlechromelabs.github.io/chrome-for-testing/" + indexName
	googleStorage = "https://storage.googleapis.com/chrome-for-testing-public/"
	largestIndex  = 1 << 20
)

// platform is a platform's name in the index, and the path of the program in that platform's archive.
type platform struct{ name, program string }

func platformOf(goos, goarch string) (platform, error) {
	const macProgram = "/Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing"
	switch goos + "/" + goarch {
	case "linux/amd64":
		return platform{"linux64", "chrome-linux64/chrome"}, nil
	case "linux/arm64":
		return platform{"linux-arm64", "chrome-linux-arm64/chrome"}, nil
	case "darwin/amd64":
		return platform{"mac-x64", "chrome-mac-x64" + macProgram}, nil
	case "darwin/arm64":
		return platform{"mac-arm64", "chrome-mac-arm64" + macProgram}, nil
	}
	return platform{}, fmt.Errorf("there is no Chrome for Testing for %s/%s: install your system's Chromium", goos, goarch)
}

// build is one version's archive for one platform.
type build struct {
	version string
	url     *url.URL
}

type index struct {
	Channels struct {
		Stable struct {
			Version   string
			Downloads struct {
				Chrome []struct{ Platform, URL string }
			}
		}
	}
}

func (in Installer) findStable(ctx context.Context, platform platform) (build, error) {
	address, err := indexURL(in.Mirror)
	if err != nil {
		return build{}, err
	}
	var body []byte
	err = in.retry(ctx, func() error {
		response, err := in.get(ctx, address, 0)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		body, err = io.ReadAll(io.LimitReader(response.Body, largestIndex))
		return err
	})
	if err != nil {
		return build{}, fmt.Errorf("reading %s: %w; check the network, or set GLOSS_DOWNLOAD_URL to a mirror", address.Redacted(), err)
	}

	var listed index
	if json.Unmarshal(body, &listed) != nil || !isVersion(listed.Channels.Stable.Version) {
		return build{}, fmt.Errorf("%s is not an index of Chrome for Testing: it names no Stable version", address.Redacted())
	}
	stable := listed.Channels.Stable
	for _, download := range stable.Downloads.Chrome {
		if download.Platform != platform.name {
			continue
		}
		if in.Mirror != "" { // a mirror's index is usually a plain copy, which still names Google's storage
			download.URL = strings.TrimPrefix(download.URL, googleStorage)
		}
		archive, err := address.Parse(download.URL)
		return build{stable.Version, archive}, err
	}
	return build{}, fmt.Errorf("there is no Chrome for Testing %s for %s: install your system's Chromium", stable.Version, platform.name)
}

func indexURL(mirror string) (*url.URL, error) {
	if mirror == "" {
		return url.Parse(googleIndex)
	}
	address, err := url.Parse(mirror)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, errors.New("GLOSS_DOWNLOAD_URL must be an http or https URL")
	}
	if strings.HasSuffix(address.Path, ".json") {
		return address, nil
	}
	return address.JoinPath(indexName), nil
}

// isVersion reports whether text is a version number, and therefore safe to use as a folder name.
func isVersion(text string) bool {
	return regexp.MustCompile(`^\d+(\.\d+){3}$`).MatchString(text)
}
