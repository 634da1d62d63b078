package recording

// Choosing the recorded answer to each of a copy's requests.

import (
	"cmp"
	"maps"
	"math"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	// maxReceipt is the length of a bare acknowledgement, such as {"success":true}.
	maxReceipt = 20
	// clockSlip is the allowed skew, in milliseconds, between the page's time for a step and our time for its request.
	clockSlip = 50
	// A request that has been open for openTooLong, or was answered after answeredTooLate, is a long poll.
	openTooLong, answeredTooLate = 3000, 8000
)

// Player answers one copy of a page from a recording. Its methods do not block, and may be called from any goroutine.
type Player struct {
	start       *Checkpoint
	clip        []*exchange
	recent      []*exchange // the whole session's, as a fallback for requests that the clip lacks
	credentials map[string]string
	withReads   bool

	mu          sync.Mutex
	from, until int64 // the part of the recording that the copy is repeating
	loading     bool
	used        map[*exchange]bool
	withheld    []string
}

// Play returns a player for a copy that starts at a checkpoint. Unless withReads is set, reads go to the server.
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

// Cue tells the player which period of the recording the copy is replaying. loading is true until the copy's first step.
func (p *Player) Cue(from, until int64, loading bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.from, p.until, p.loading = from, until, loading
}

// Answer is what a copy's request gets.
type Answer struct {
	// Live says that the request may go to the server.
	Live bool
	// Response is nil if the request is live, or if it has no recorded response and must be blocked.
	Response *Response
	// OwnServer says that the request is for the app's own server, and not a third party's.
	OwnServer bool
}

// minWithheld is the length of the shortest one-time code or PIN.
const minWithheld = 4

// Withhold prevents a made-up secret from reaching any server: a request that contains it counts as a write. A code that is typed
// into a row of boxes arrives in short pieces. They are joined, because a single digit would match almost any URL.
func (p *Player) Withhold(secret string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.withheld) - 1; last >= 0 && len(secret) < minWithheld && len(p.withheld[last]) < minWithheld {
		p.withheld[last] += secret
	} else {
		p.withheld = append(p.withheld, secret)
	}
}

// MayRead reports whether a request is a read that does no harm when a copy repeats it.
func (p *Player) MayRead(request Request) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	carries := func(secret string) bool {
		return len(secret) >= minWithheld && strings.Contains(request.URL+request.PostData, secret)
	}
	return request.IsRead() && !slices.ContainsFunc(p.withheld, carries)
}

// renewsLogin reports whether a read of this endpoint has been seen to replace a cookie, as a token refresh does. If most other
// reads also set a new cookie, the endpoint's address must look like a renewal too.
func (p *Player) renewsLogin(request Request) bool {
	endpoint := request.Endpoint()
	var own, others, othersThatSet int
	for _, e := range slices.Concat(p.clip, p.recent) {
		set := e.cookies.Load()
		switch isNew := set != nil && set.isNew; {
		case !e.isRead || e.response.Load() == nil:
		case e.endpoint == endpoint && isNew:
			own++
		case e.endpoint != endpoint && isNew:
			othersThatSet++
		case e.endpoint != endpoint:
			others++
		}
	}
	return own > 0 && (othersThatSet <= others || renewalAddress().MatchString(endpoint))
}

// Answer decides how to handle a request. Only harmless reads go to the server, plus two requests that only connect the
// copy itself: the exchange of a new OAuth code, and a Socket.IO handshake.
func (p *Player) Answer(request Request) Answer {
	answer := Answer{OwnServer: request.isToOwnServer(p.start.URL)}
	isRead := p.MayRead(request) && !p.renewsLogin(request)
	if isRead && !p.withReads || p.isNewCode(request.authorizationCode()) || request.opensSocketIO() {
		answer.Live = true
		return answer
	}
	if e := p.match(request, isRead); e != nil {
		answer.Response = new(*e.response.Load())
		if cookies := e.cookies.Load(); cookies != nil && cookies.lines != "" {
			answer.Response.Headers = setKey(maps.Clone(answer.Response.Headers), "set-cookie", cookies.lines)
		}
		// An API on another site can look like a third party. Analytics services send very short responses, so treat a longer
		// response, or an error, as coming from the app's own server.
		answer.OwnServer = answer.OwnServer || len(answer.Response.Body()) > maxReceipt || answer.Response.Status >= http.StatusBadRequest
	}
	answer.Live = isRead && answer.Response == nil
	return answer
}

// isNewCode reports whether code is an OAuth code that the reviewer's tab has never used. A provider revokes the tokens of a code
// that is used twice.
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
	same, similar := like(p.clip, true), like(p.clip, isRead) // A read's body must match, because other variables ask for other data.
	choices := [][]*exchange{
		unusedBetween(same, p.from, p.until),
		unusedBetween(similar, p.from, p.until), // A write's body may contain a time, an id or a made-up password.
		latest(same),
		unusedBetween(similar, p.start.At, math.MaxInt64),
	}
	if !isRead {
		withOtherID := slices.DeleteFunc(slices.Clone(p.clip), func(e *exchange) bool { // The page may generate the id of a new record.
			return e.response.Load() == nil || uuid().ReplaceAllString(e.key, "") != uuid().ReplaceAllString(key, "")
		})
		choices = append(choices, last(like(p.recent, true)), unusedBetween(withOtherID, p.from, p.until))
	}
	if !isRead && p.loading { // A write during the load, such as a token refresh, repeats a write from the original load.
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

// Dialog returns the reviewer's answer to a confirm or a prompt with this message. A dialog that they never saw is dismissed.
func (p *Player) Dialog(message string) (accepted bool, text string) {
	if e := p.match(dialogRequest(message), false); e != nil {
		response := e.response.Load()
		return response.Status != 0, response.Body()
	}
	return false, ""
}

// Credentials returns the basic authentication credentials that the reviewer gave a host.
func (p *Player) Credentials(host string) (user, password string, ok bool) {
	return strings.Cut(p.credentials[host], ":")
}

// IsLongPoll reports whether every request to this endpoint in the reviewer's tab took too long to be a data request.
func (p *Player) IsLongPoll(request Request) (always bool) {
	endpoint, now := request.Endpoint(), time.Now().UnixMilli()
	for _, e := range p.recent {
		switch endedAt := e.endedAt.Load(); {
		case e.endpoint != endpoint:
		case endedAt == 0 && now-e.at > openTooLong || endedAt-e.at > answeredTooLate:
			always = true
		case endedAt != 0:
			return false
		}
	}
	return always
}
