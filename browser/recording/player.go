package recording

// Choosing the recorded answer to each of a copy's requests.

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	// clockSlip is how far the page's time of a step and our time of its request may be out of order.
	clockSlip = 50
	// A request that has been open for openTooLong, or was answered after answeredTooLate, is a long poll.
	openTooLong, answeredTooLate = 3000, 8000
)

// Player answers one copy of a page from a recording. Its methods do not block, and may be called from any goroutine.
type Player struct {
	start       *Checkpoint
	clip        []*exchange
	recent      []*exchange // of the whole session, for what the clip lacks
	credentials map[string]string
	withReads   bool

	mu          sync.Mutex
	from, until int64 // the part of the recording that the copy is repeating
	loading     bool
	used        map[*exchange]bool
}

// Play answers a copy that starts at a checkpoint. Unless withReads is set, reads are left to the server.
func (r *Recorder) Play(start *Checkpoint, withReads bool, clips ...Clip) *Player {
	distinct := map[*exchange]bool{}
	for _, clip := range clips {
		for _, e := range clip.exchanges {
			distinct[e] = true
		}
	}
	inOrder := slices.SortedFunc(maps.Keys(distinct), func(a, b *exchange) int { return cmp.Compare(a.number, b.number) })
	r.mu.Lock()
	defer r.mu.Unlock()
	return &Player{
		start: start, clip: inOrder, recent: slices.Clone(r.exchanges), credentials: maps.Clone(r.credentials), withReads: withReads,
		from: start.At, until: math.MaxInt64, loading: true, used: map[*exchange]bool{},
	}
}

// Start is where the copy begins.
func (p *Player) Start() *Checkpoint { return p.start }

// Cue says that the copy is repeating what the reviewer's tab did between two times, and whether it has yet to take a step.
func (p *Player) Cue(from, until int64, loading bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.from, p.until, p.loading = from, until, loading
}

// Answer is what a copy's request gets.
type Answer struct {
	// Live says that the request may go to the server.
	Live bool
	// Response is nil if it is live, or if it has no recorded answer and so must get none.
	Response *Response
	// OwnServer says that the request is for the app's own server, and not a third party's.
	OwnServer bool
}

// Answer decides on a request. Only a read, or the exchange of an OAuth code that the copy itself was given, is ever live.
func (p *Player) Answer(request Request) Answer {
	answer := Answer{OwnServer: request.isToOwnServer(p.start.URL)}
	isRead := request.IsRead()
	if isRead && !p.withReads || p.isNewCode(request.authorizationCode()) {
		answer.Live = true
		return answer
	}
	if e := p.match(request, isRead); e != nil {
		answer.Response = new(*e.response.Load())
		if cookies := e.cookies.Load(); cookies != nil {
			answer.Response.Headers = setKey(maps.Clone(answer.Response.Headers), "set-cookie", *cookies)
		}
	}
	answer.Live = isRead && answer.Response == nil
	return answer
}

// isNewCode reports whether the reviewer's tab has never had a code. A provider that sees one twice revokes its tokens.
func (p *Player) isNewCode(code string) bool {
	wasUsed := func(e *exchange) bool { return e.authorizationCode() == code }
	return code != "" && !strings.Contains(p.start.URL, code) && !slices.ContainsFunc(p.clip, wasUsed) && !slices.ContainsFunc(p.recent, wasUsed)
}

// match finds the exchange that a request repeats, or nil.
func (p *Player) match(request Request, isRead bool) *exchange {
	key := request.Key()
	like := func(all []*exchange, sameBody bool) []*exchange {
		return slices.DeleteFunc(slices.Clone(all), func(e *exchange) bool {
			return e.key != key || e.response.Load() == nil || sameBody && e.PostData != request.PostData
		})
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	unusedBetween := func(all []*exchange, from, until int64) []*exchange {
		return slices.DeleteFunc(slices.Clone(all), func(e *exchange) bool { return p.used[e] || e.at < from-clockSlip || e.at >= until })
	}
	last := func(all []*exchange) []*exchange { return all[max(0, len(all)-1):] }
	latest := func(all []*exchange) []*exchange {
		return last(slices.DeleteFunc(slices.Clone(all), func(e *exchange) bool { return e.at >= p.until }))
	}
	same, similar := like(p.clip, true), like(p.clip, isRead) // A query with other variables asks for other data.
	choices := [][]*exchange{
		unusedBetween(same, p.from, p.until),
		unusedBetween(similar, p.from, p.until), // Its body may have a time, an id or a made-up password in it.
		latest(same),
		unusedBetween(similar, p.start.At, math.MaxInt64),
	}
	if !isRead {
		choices = append(choices, last(like(p.recent, true)))
	}
	if !isRead && p.loading { // The page is renewing its token, or the like, as it did when its document began.
		choices = append(choices, latest(similar), last(like(p.recent, false)))
	}
	for _, choice := range choices {
		if len(choice) > 0 {
			p.used[choice[0]] = true
			return choice[0]
		}
	}
	return nil
}

// Dialog is how the reviewer answered a confirm or a prompt with this message. If they were never asked, it is dismissed.
func (p *Player) Dialog(message string) (accepted bool, text string) {
	if e := p.match(dialogRequest(message), false); e != nil {
		response := e.response.Load()
		return response.Status != 0, response.Body()
	}
	return false, ""
}

// Credentials are those that the reviewer gave a host for basic authentication.
func (p *Player) Credentials(host string) (user, password string, ok bool) {
	return strings.Cut(p.credentials[host], ":")
}

// IsLongPoll reports whether the reviewer's tab had to wait for such a request for longer than data takes.
func (p *Player) IsLongPoll(request Request) bool {
	endpoint, now := request.Endpoint(), time.Now().UnixMilli()
	return slices.ContainsFunc(p.recent, func(e *exchange) bool {
		endedAt := e.endedAt.Load()
		return e.endpoint == endpoint && (endedAt == 0 && now-e.at > openTooLong || endedAt-e.at > answeredTooLate)
	})
}
