package recording

import (
	"math"
	"strconv"
	"strings"
	"testing"
	"unique"
)

const site = "http://localhost:3000/"

// record adds an exchange of the tab "tab" at a second, and its answer.
func (r *Recorder) record(second int64, request Request, answer string) {
	e := newExchange("tab", request)
	e.at = second * 1000
	r.add(e)
	r.respond(e, Response{Status: 200, body: unique.Make(answer)})
}

// play repeats the step at a second, or with 0 the load. The next step is at the second after it.
func (r *Recorder) play(second int64, withReads bool) *Player {
	p := r.Play(&Checkpoint{URL: site}, withReads, Clip{exchanges: r.exchanges})
	p.Cue(second*1000, (second+1)*1000, second == 0)
	return p
}

// got is the recorded body, "live" or "none".
func (p *Player) got(request Request) string {
	switch answer := p.Answer(request); {
	case answer.Live:
		return "live"
	case answer.Response == nil:
		return "none"
	default:
		return answer.Response.Body()
	}
}

func TestWhichAnswerARequestGets(t *testing.T) {
	get := func(path string) Request { return Request{Method: "GET", URL: site + path} }
	code := func(code string) Request { return post(site+"token", "grant_type=authorization_code&code="+code) }
	const noteID = "11111111-1111-4111-8111-111111111111"
	var r Recorder
	r.record(0, get("orders"), "three orders")
	r.record(0, post(site+"renew", "ticket 1"), "ticket 2")
	r.record(0, code("used"), "a token")
	r.record(0, post(site+"graphql", `{"query":"{a}","variables":{"n":1}}`), "the first page")
	r.record(1, post(site+"save", "empty"), "refused")
	r.record(2, post(site+"save", "at 9:00"), "saved")
	r.record(2, get("orders"), "four orders")
	r.record(2, post(site+"rpc", `{"method":"archive"}`), "archived")
	r.record(2, post(site+"notes/"+noteID, "text"), "created")
	r.record(2, post(site+"poll?t=1700000000000", ""), "no news")

	for name, c := range map[string]struct {
		second    int64
		withReads bool
		request   Request
		want      string
	}{
		"a read":                          {0, false, get("orders"), "live"},
		"a recorded read":                 {0, true, get("orders"), "three orders"},
		"a recorded read after the write": {2, true, get("orders"), "four orders"},
		"a recorded read from earlier":    {1, true, get("orders"), "three orders"},
		"a read that was never made":      {0, true, get("users"), "live"},
		"a query with other variables":    {0, true, post(site+"graphql", `{"query":"{a}","variables":{"n":2}}`), "live"},
		"the first save":                  {1, false, post(site+"save", "empty"), "refused"},
		"the second, with another body":   {2, false, post(site+"save", "at 9:30"), "saved"},
		"a write to another address":      {2, false, post(site+"save/7", "at 9:00"), "none"},
		"another method":                  {2, false, Request{Method: "DELETE", URL: site + "save"}, "none"},
		"another operation":               {2, false, post(site+"rpc", `{"method":"delete"}`), "none"},
		"another timestamp":               {2, false, post(site+"poll?t=1700000009999", ""), "no news"},
		"an id that the page made up":     {2, false, post(site+"notes/"+strings.ReplaceAll(noteID, "1", "2"), "text"), "created"},
		"that id at another step":         {1, false, post(site+"notes/"+strings.ReplaceAll(noteID, "1", "2"), "text"), "none"},
		"Socket.IO's handshake":           {0, false, post(site+"socket.io/?EIO=4&sid=new", "40"), "live"},
		"a Socket.IO event":               {0, false, post(site+"socket.io/?EIO=4&sid=new", "40\x1e42[\"delete\"]"), "none"},
		"a token's renewal":               {0, false, post(site+"renew", "ticket 2"), "ticket 2"},
		"a new OAuth code":                {0, false, code("new"), "live"},
		"the reviewer's OAuth code":       {0, false, code("used"), "a token"},
	} {
		if got := r.play(c.second, c.withReads).got(c.request); got != c.want {
			t.Errorf("%s: %q, not %q", name, got, c.want)
		}
	}
}

func TestLikeWritesAreAnsweredInOrderAndNoMoreOftenThanRecorded(t *testing.T) {
	var r Recorder
	r.record(1, post(site+"add", "a"), "1")
	r.record(1, post(site+"add", "b"), "2")
	p := r.play(1, false)
	if got := p.got(post(site+"add", "x")) + p.got(post(site+"add", "y")) + p.got(post(site+"add", "z")); got != "12none" {
		t.Errorf("got %q", got)
	}
}

func TestAPollDoesNotPushOutWhatThePageGotAsItLoaded(t *testing.T) {
	var r Recorder
	r.record(0, post(site+"me", ""), "kim")
	for n := range 3 * maxRecentExchanges {
		r.record(1, post(site+"poll", strconv.Itoa(n)), strconv.Itoa(n)+strings.Repeat(" ", 10_000))
	}
	if size := Size(Clip{exchanges: r.exchanges}); size > maxRecentBytes || len(r.exchanges) > maxRecentExchanges {
		t.Errorf("it holds %d bytes in %d exchanges", size, len(r.exchanges))
	}
	p := r.play(0, false)
	p.Cue(0, math.MaxInt64, true)
	if got := p.got(post(site+"me", "")); got != "kim" {
		t.Errorf("got %q", got)
	}
}

func TestAReadThatSpendsATokenIsNotRepeated(t *testing.T) {
	for name, c := range map[string]struct {
		cookies []string // that /auth and /orders set
		want    string
	}{
		"only it sets a cookie":     {[]string{"token=2", ""}, "recorded live"},
		"the same one is set again": {[]string{"sid=1", "sid=1"}, "live live"},
		"every answer sets one":     {[]string{"sid=2", "sid=3"}, "live live"},
	} {
		var r Recorder
		r.noteCookies("sid=1")
		requests := []Request{{Method: "GET", URL: site + "auth"}, {Method: "GET", URL: site + "orders"}}
		for i, request := range requests {
			r.record(0, request, "recorded")
			r.exchanges[i].cookies.Store(new(r.noteCookies(c.cookies[i])))
		}
		if p := r.play(0, false); p.got(requests[0])+" "+p.got(requests[1]) != c.want {
			t.Errorf("%s: not %s", name, c.want)
		}
	}
}

func TestAMadeUpSecretIsNeverSent(t *testing.T) {
	login := func(password string) Request { return post(site, `{"query":"{login(password: \"`+password+`\")}"}`) }
	var r Recorder
	r.record(1, login("real"), "signed in")
	p := r.play(1, false)
	p.Withhold("Made-up")
	if got := p.got(login("Made-up")) + ", " + p.got(Request{Method: "GET", URL: site + "?password=Made-up"}); got != "signed in, none" {
		t.Errorf("got %q", got)
	}
}

func TestACodeInBoxesIsWithheldWholeAndNotByItsDigits(t *testing.T) {
	var r Recorder
	p := r.play(1, false)
	for range 6 {
		p.Withhold("4")
	}
	if p.MayRead(Request{Method: "GET", URL: site + "?code=444444"}) || !p.MayRead(Request{Method: "GET", URL: site + "app-44.js"}) {
		t.Errorf("it withholds %q", p.withheld)
	}
}

func TestOneSlowAnswerMakesNoLongPoll(t *testing.T) {
	var r Recorder
	request := Request{Method: "GET", URL: site + "orders"}
	for i, took := range []int64{9000, 1500} {
		r.record(0, request, "")
		r.exchanges[i].endedAt.Store(took)
		if got := r.play(0, false).IsLongPoll(request); got != (i == 0) {
			t.Errorf("after %d answers: %v", i+1, got)
		}
	}
}
