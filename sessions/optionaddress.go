package sessions

import (
	"errors"
	"slices"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

// maxOptionAddress is in bytes.
const maxOptionAddress = 8 << 10

// ResolveOption resolves an option's address against page, the comment's page, and refuses an address on another origin. A
// bare query or fragment is added to page. Errors never quote the address, because it may hold a credential.
func ResolveOption(page, typed string) (string, error) {
	base, err := whatwg.Parse(page)
	if err != nil || !webScheme.MatchString(page) {
		return "", errors.New("the comment was not written on a page of the app: give a picture instead")
	}
	origin := base.Protocol() + "//" + base.Host()
	notOwn := errors.New("its address is not the app's own: give a path such as /cart?variant=b, or an address on " + origin)

	typed = unquote(typed)
	beforeQuery := typed[:strings.IndexAny(typed+"?", "?#")]
	switch {
	case len(typed) > maxOptionAddress:
		return "", errors.New("its address is over 8 KiB: give a shorter one")
	case strings.Contains(beforeQuery, `\`): // A browser reads it as a slash, so /\host is another site.
		return "", notOwn
	case strings.HasPrefix(typed, "?"):
		typed = addQuery(base, typed)
	}
	resolved, err := ResolveURL(page, typed)
	if err != nil {
		return "", notOwn
	}
	address, err := whatwg.Parse(resolved)
	if err != nil {
		return "", notOwn
	}
	if isLoopbackName(address.Hostname()) && isLoopbackName(base.Hostname()) { // Cookies belong to the host name that the page uses.
		address.SetHostname(base.Hostname())
	}
	if address.Protocol()+"//"+address.Host() != origin {
		return "", notOwn
	}
	if address.Username()+address.Password() != "" && address.Username()+":"+address.Password() != base.Username()+":"+base.Password() {
		return "", errors.New("its address has a user name or a password: leave them out, since Gloss uses the reviewer's login")
	}
	return address.Href(false), nil
}

func isLoopbackName(host string) bool {
	return host == "localhost" || host == "127.0.0.1" || host == "[::1]"
}

// addQuery merges a typed query into the page's query. It keeps the other parameters and the fragment, since either may
// decide what the page shows.
func addQuery(page *whatwg.Url, typed string) string {
	query, fragment, hasFragment := strings.Cut(typed[1:], "#")
	parameters := func(query string) []string { return withoutBlanks(strings.Split(query, "&")...) }
	name := func(parameter string) string { return parameter[:strings.Index(parameter+"=", "=")] }
	added := parameters(query)
	kept := slices.DeleteFunc(parameters(page.Query()), func(old string) bool {
		return slices.ContainsFunc(added, func(given string) bool { return name(given) == name(old) })
	})
	link := "?" + strings.Join(append(kept, added...), "&")
	if hasFragment {
		return link + "#" + fragment
	}
	return link + page.Hash()
}
