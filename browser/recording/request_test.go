package recording

import "testing"

func post(url, body string) Request { return Request{Method: "POST", URL: url, PostData: body} }

func TestWhichRequestsAreReads(t *testing.T) {
	for body, want := range map[string]bool{
		`{"query": "query Orders($n: Int) { orders { id } }"}`:                              true,
		`{"query": "# mutation\n{ find(text: \"} mutation\") { mutationCount } }"}`:         true,
		`{"operationName": null, "variables": {"n": 1}, "query": "{ all: orders { id } }"}`: true,
		`[{"query": "{ a }"}, {"query": "{ b }"}]`:                                          true,

		``:                              false,
		`{"query": "mutation { pay }"}`: false,
		`{"query": "fragment F on T { id } mutation { pay { ...F } }"}`: false,
		`[{"query": "{ a }"}, {"query": "mutation { b }"}]`:             false,
		`{"query": "DELETE FROM orders"}`:                               false,
		`{"name": "Mine", "query": "{ orders { id } }"}`:                false, // It is being saved.
		`{"query": "{job=\"api\"}"}`:                                    false,
		`{"query": "{status: \"open\"}"}`:                               false,
		`{"operationName": "Pay"}`:                                      false,
	} {
		if got := post(site, body).IsRead(); got != want {
			t.Errorf("a POST of %s: %v", body, got)
		}
	}
	if !(Request{Method: "HEAD"}).IsRead() || (Request{Method: "PUT", PostData: `{"query": "{ a }"}`}).IsRead() {
		t.Error("HEAD reads, and PUT never does")
	}
}

func TestWhichServerIsTheAppsOwn(t *testing.T) {
	const hosted = "https://shop.example.co.uk/"
	with := func(r Request, name, value string) Request {
		r.Headers = map[string]string{name: value}
		return r
	}
	for name, c := range map[string]struct {
		page    string
		request Request
		want    bool
	}{
		"another port":            {site, post("http://localhost:8080/api", ""), true},
		"a name under localhost":  {site, post("http://api.localhost/", ""), true},
		"the same site":           {hosted, post("https://api.example.co.uk/", ""), true},
		"the same public suffix":  {hosted, post("https://stats.co.uk/", ""), false},
		"an API by number":        {site, with(post("http://127.0.0.1:9/c", ""), "content-type", "application/json"), true},
		"a hosted API, deleting":  {site, Request{Method: "DELETE", URL: hosted}, true},
		"a hosted API, logged in": {site, with(post(hosted, ""), "authorization", "x"), true},
		"a third party":           {site, post(hosted, ""), false},
	} {
		if got := c.request.isToOwnServer(c.page); got != c.want {
			t.Errorf("%s: %v", name, got)
		}
	}
}
