package browser

// Gloss ignores certificate errors. This file records which hosts had such errors.

import (
	"bytes"
	"context"
	"encoding/json"
	"net/url"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

// CertStatus is the worst certificate status among a host's responses since [Context.WatchStorage].
type CertStatus int

// The statuses, from best to worst.
const (
	CertUnknown CertStatus = iota // no response yet
	CertOK                        // plain HTTP, or a valid certificate
	CertInvalid                   // in at least one response
)

type certificates struct {
	mu    sync.Mutex
	hosts map[string]CertStatus
}

// CertStatus reports whether a host has needed its certificate errors ignored.
func (c *Context) CertStatus(host string) CertStatus {
	c.certificates.mu.Lock()
	defer c.certificates.mu.Unlock()
	return c.certificates.hosts[host]
}

// watch records the certificate status of each of a tab's responses.
func (c *certificates) watch(tab *Tab) {
	tab.session.Listen(c.onEvent)
}

// checkLoadedPage records the status of the page that a tab had loaded before it was watched.
func (c *certificates) checkLoadedPage(ctx context.Context, tab *Tab) {
	page := tab.URL()
	defer tab.session.Listen(func(event devtools.Event) {
		var changed proto.SecurityVisibleSecurityStateChanged
		if event.Decode(&changed) && page == tab.URL() {
			certificate := changed.VisibleSecurityState.CertificateSecurityState
			c.record(page, certificate != nil && certificate.CertificateNetworkError == "")
		}
	})()
	_ = tab.session.Call(ctx, proto.SecurityEnable{}, nil) // If this fails, the host's status stays unknown.
}

func (c *certificates) onEvent(event devtools.Event) {
	redirected := event.Method == "Network.requestWillBeSent" && bytes.Contains(event.Params, []byte(`"redirectResponse"`))
	var answers struct {
		Response, RedirectResponse struct {
			URL, SecurityState               string
			FromDiskCache, FromServiceWorker bool
		}
	}
	if !redirected && event.Method != "Network.responseReceived" || json.Unmarshal(event.Params, &answers) != nil {
		return
	}
	answer := answers.Response
	if redirected {
		answer = answers.RedirectResponse
	}
	// The state is "unknown" for a response that did not come over the network.
	if answer.SecurityState != "unknown" && !answer.FromDiskCache && !answer.FromServiceWorker {
		c.record(answer.URL, answer.SecurityState == "secure")
	}
}

func (c *certificates) record(address string, valid bool) {
	parsed, err := url.Parse(address)
	if err != nil || !isWeb(address) {
		return
	}
	status := CertOK
	if parsed.Scheme == "https" && !valid {
		status = CertInvalid
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.hosts = setKey(c.hosts, parsed.Hostname(), max(status, c.hosts[parsed.Hostname()]))
}
