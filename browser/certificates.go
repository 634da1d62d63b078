package browser

// Any certificate is accepted, so this notes which hosts would have been refused.

import (
	"bytes"
	"context"
	"encoding/json"
	"net/url"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

// Standing is what a host's answers have shown since [Context.WatchStorage]. It only ever rises.
type Standing int

// The standings of a host.
const (
	Unheard        Standing = iota
	Sound                   // plain HTTP, or a valid certificate
	BadCertificate          // at least once
)

type certificates struct {
	mu    sync.Mutex
	hosts map[string]Standing
}

// Standing is a host's.
func (c *Context) Standing(host string) Standing {
	c.certificates.mu.Lock()
	defer c.certificates.mu.Unlock()
	return c.certificates.hosts[host]
}

// watch follows a tab's responses. That costs events for every request, so it is only done while logins are kept.
func (c *certificates) watch(tab *Tab) {
	tab.session.Listen(c.onEvent)
	tab.session.Send(proto.NetworkEnable{MaxTotalBufferSize: new(1), MaxResourceBufferSize: new(1), MaxPostDataSize: new(1)})
}

// examine judges the page that a tab had loaded before it was watched.
func (c *certificates) examine(ctx context.Context, tab *Tab) {
	page := tab.URL()
	defer tab.session.Listen(func(event devtools.Event) {
		var changed proto.SecurityVisibleSecurityStateChanged
		if event.Decode(&changed) && page == tab.URL() {
			certificate := changed.VisibleSecurityState.CertificateSecurityState
			c.note(page, certificate != nil && certificate.CertificateNetworkError == "")
		}
	})()
	_ = tab.session.Call(ctx, proto.SecurityEnable{}, nil) // Failing that, the host stays unheard.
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
	// "unknown" is for what did not come over the network.
	if answer.SecurityState != "unknown" && !answer.FromDiskCache && !answer.FromServiceWorker {
		c.note(answer.URL, answer.SecurityState == "secure")
	}
}

func (c *certificates) note(address string, valid bool) {
	parsed, err := url.Parse(address)
	if err != nil || !isWeb(address) {
		return
	}
	standing := Sound
	if parsed.Scheme == "https" && !valid {
		standing = BadCertificate
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.hosts = with(c.hosts, parsed.Hostname(), max(standing, c.hosts[parsed.Hostname()]))
}
