package browser

// A project on another machine gets a context whose traffic all leaves from there.

import (
	"context"
	"errors"

	"github.com/go-rod/rod/lib/proto"
)

// RemoteProject is a [Project] on another machine, whose pages are not trusted with this one's network or disk.
type RemoteProject interface {
	Project
	// Proxy is the address of a SOCKS5 server that connects as that machine would.
	Proxy() (string, error)
}

// contextFor takes the spare for a person's window on a local project. Any other context is new, and cannot download.
func (c *Chromium) contextFor(ctx context.Context, project Project) (proto.BrowserBrowserContextID, error) {
	var request proto.TargetCreateBrowserContext
	if remote, ok := project.(RemoteProject); ok {
		proxy, err := remote.Proxy()
		if err != nil {
			return "", err
		}
		// Without "<-loopback>", loopback and link-local addresses would go round the proxy.
		request.ProxyServer, request.ProxyBypassList = "socks5://"+proxy, "<-loopback>"
	} else if c.options.Windowless == nil {
		return c.takeContext(ctx)
	}
	var created proto.TargetCreateBrowserContextResult
	if err := c.call(ctx, request, &created); err != nil {
		return "", err
	}
	id := created.BrowserContextID
	// A page can start a download by itself, and so choose the name and the content of a file here.
	noDownloads := proto.BrowserSetDownloadBehavior{Behavior: proto.BrowserSetDownloadBehaviorBehaviorDeny, BrowserContextID: id}
	if err := c.call(ctx, noDownloads, nil); err != nil {
		return "", errors.Join(err, c.call(ctx, proto.TargetDisposeBrowserContext{BrowserContextID: id}, nil))
	}
	return id, nil
}
