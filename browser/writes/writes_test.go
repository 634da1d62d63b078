package writes

import (
	"testing"
	"time"
)

func TestRequestEffect(t *testing.T) {
	const local, hosted = "http://localhost:3000/cart", "https://shop.example.co.uk/"
	post := func(url, body string) Request { return Request{Method: "POST", URL: url, Body: body} }
	json := map[string]string{"content-type": "application/json"}
	for name, c := range map[string]struct {
		page    string
		request Request
		want    Effect
	}{
		"a GET":                        {local, Request{Method: "GET", URL: local}, Read},
		"a POST":                       {local, post(local, ""), Write},
		"another port":                 {local, post("http://localhost:8080/api", ""), Write},
		"a name under localhost":       {local, post("http://api.localhost/", ""), Write},
		"the same site":                {hosted, post("https://api.example.co.uk/", ""), Write},
		"the same public suffix":       {hosted, post("https://stats.co.uk/", ""), Tracking},
		"the app's own beacon":         {local, Request{Method: "POST", URL: local, Beacon: true}, Write},
		"a third party's beacon":       {local, Request{Method: "POST", URL: "http://127.0.0.1:9/c", Beacon: true, Headers: json}, Tracking},
		"an API by number":             {local, Request{Method: "POST", URL: "http://127.0.0.1:9/c", Headers: json}, Write},
		"a hosted API, deleting":       {local, Request{Method: "DELETE", URL: hosted}, Write},
		"a hosted API, logged in":      {local, Request{Method: "POST", URL: hosted, Headers: map[string]string{"authorization": "x"}}, Write},
		"a form to another site":       {local, Request{Method: "POST", URL: hosted, Navigation: true}, Write},
		"a dev server's own":           {local, post("http://localhost:3000/__nextjs_original-stack-frames", "{}"), Read},
		"a query":                      {local, post(local, `{"query": "query Orders($n: Int) { orders { id } }"}`), Read},
		"a short query":                {local, post(local, `{"query": "# mutation\n{ find(text: \"} mutation\") { mutationCount } }"}`), Read},
		"a mutation":                   {local, post(local, `{"query": "mutation { pay }"}`), Write},
		"a mutation after a fragment":  {local, post(local, `{"query": "fragment F on T { id } mutation { pay { ...F } }"}`), Write},
		"a batch of queries":           {local, post(local, `[{"query": "{ a }"}, {"query": "{ b }"}]`), Read},
		"a batch with a mutation":      {local, post(local, `[{"query": "{ a }"}, {"query": "mutation { b }"}]`), Write},
		"a query that is not GraphQL":  {local, post(local, `{"query": "DELETE FROM orders"}`), Write},
		"a query with its variables":   {local, post(local, `{"operationName": null, "variables": {"n": 1}, "query": "{ all: orders { id } }"}`), Read},
		"a query that is being saved":  {local, post(local, `{"name": "Mine", "query": "{ orders { id } }"}`), Write},
		"a query that is being put":    {local, Request{Method: "PUT", URL: local, Body: `{"query": "{ a }"}`}, Write},
		"another language's query":     {local, post(local, `{"query": "{job=\"api\"}"}`), Write},
		"a filter as a query":          {local, post(local, `{"query": "{status: \"open\"}"}`), Write},
		"an operation known by a hash": {local, post(local, `{"operationName": "Pay"}`), Write},
	} {
		if got := c.request.Effect(c.page); got != c.want {
			t.Errorf("%s: %v, not %v", name, got, c.want)
		}
	}
}

func TestMessageEffect(t *testing.T) {
	for message, want := range map[string]Effect{
		`{"type":"ping"}`: Read,
		`3`:               Read,
		`{"type":"custom","event":"vite:invalidate"}`:                   Read,
		`[null,"4","phoenix","heartbeat",{}]`:                           Read,
		`{"type":"subscribe","payload":{"query":"subscription { a }"}}`: Read,
		`{"type":"subscribe","payload":{"query":"mutation { a }"}}`:     Write,
		`{"type":"complete","task":7}`:                                  Write,
		`{"action":"ping","user":7}`:                                    Write,
		`42["delete",7]`:                                                Write,
	} {
		if got := MessageEffect("ws://localhost:3000/", message); got != want {
			t.Errorf("%s: %v, not %v", message, got, want)
		}
	}
	if MessageEffect("ws://localhost:3000/_next/hmr?id=1", `{"event":"client-success"}`) != Read {
		t.Error("a hot-reload socket writes")
	}
}

func TestOnlyWhatGoesOnWithoutInputIsAHeartbeat(t *testing.T) {
	start := time.Now()
	at := func(ms int) time.Time { return start.Add(time.Duration(ms) * time.Millisecond) }
	for name, c := range map[string]struct {
		inputs, writes []int // in ms since the page came
		want           bool
	}{
		"a timer":                               {nil, []int{100, 600}, true},
		"a timer, after a click":                {[]int{50}, []int{100, 1100, 2100}, true},
		"twice at once while loading":           {nil, []int{100, 105}, false},
		"twice while loading, then for a click": {[]int{3000}, []int{100, 400, 3010}, false},
		"a slow timer, just after a click":      {[]int{15000}, []int{100, 5100, 10100, 15100}, true},
		"once for each click":                   {[]int{50, 5000}, []int{100, 5100}, false},
		"a late save after each input":          {[]int{50, 5000}, []int{3000, 8000}, false},
		"a click's request, sent again":         {[]int{50}, []int{100, 1100}, false},
	} {
		var heartbeats Heartbeats
		got := false
		for turn, write := range c.writes {
			quietSince, used := start, false
			for _, input := range c.inputs {
				if input < write {
					quietSince, used = at(input), true
				}
			}
			got = heartbeats.Observe(Sign(SentRequest, "POST /seen", `{"at":`+at(turn).Format("050000.000")+`}`), at(write), quietSince, used)
		}
		if got != c.want {
			t.Errorf("%s: %v", name, got)
		}
	}
}
