package browser

// For a project on another machine, all of a context's traffic goes through a proxy on that machine.

import (
	"context"
	"errors"

	"github.com/go-rod/rod/lib/proto"
)

// RemoteProject is a [Project] on another machine. Its pages are not trusted with this machine's network or disk.
type RemoteProject interface {
	Project
	// Proxy is the address of a SOCKS5 server that connects as that machine would.
	Proxy() (string, error)
}

// contextFor returns the spare context for a reviewer's window on a local project. Otherwise it creates a context in
// which downloads are blocked.
func (c *Chromium) contextFor(ctx context.Context, project Project) (proto.BrowserBrowserContextID, error) {
	var request proto.TargetCreateBrowserContext
	if remote, ok := project.(RemoteProject); ok {
		proxy, err := remote.Proxy()
		if err != nil {
			return "", err
		}
		// Without "<-loopback>", loopback and link-local addresses would bypass the proxy.
		request.ProxyServer, request.ProxyBypassList = "socks5://"+proxy, "<-loopback>"
	} else if c.options.Windowless == nil {
		return c.takeContext(ctx)
	}
	var created proto.TargetCreateBrowserContextResult
	if err := c.call(ctx, request, &created); err != nil {
		return "", err
	}
	id := created.BrowserContextID
	// A page can start a download by itself, which would let it write a file of its choice on this machine.
	noDownloads := proto.BrowserSetDownloadBehavior{Behavior: proto.BrowserSetDownloadBehaviorBehaviorDeny, BrowserContextID: id}
	if err := c.call(ctx, noDownloads, nil); err != nil {
		return "", errors.Join(err, c.call(ctx, proto.TargetDisposeBrowserContext{BrowserContextID: id}, nil))
	}
	return id, nil
}
