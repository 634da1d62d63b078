package writes

import (
	"hash/maphash"
	"regexp"
	"strings"
	"sync"
	"time"
)

const (
	// InputEffect is how long after an input a write is taken to come from it.
	InputEffect = 2 * time.Second
	// minInterval tells a timer's next turn from a write that is made twice in one go.
	minInterval = 40 * time.Millisecond
	// maxLateness is how long a busy page may keep a timer waiting.
	maxLateness   = time.Second
	maxSignatures = 1000
	maxSignedBody = 1 << 10
)

// Signature is the same for each turn of a repeated write.
type Signature uint64

var (
	seed = maphash.MakeSeed()
	// varying is what differs from turn to turn: times, counters and ids.
	varying = regexp.MustCompile(`[0-9a-f]*\d[0-9a-f.-]*`)
)

// Sign names a write by where it goes, and by the shape of what it carries.
func Sign(what, target, body string) Signature {
	target, query, _ := strings.Cut(target, "?")
	shape := varying.ReplaceAllString(query+" "+body[:min(len(body), maxSignedBody)], "0")
	return Signature(maphash.String(seed, what+" "+target+" "+shape))
}

// Heartbeats learns which writes go on whether or not anybody uses the page. The zero value knows none.
type Heartbeats struct {
	mu   sync.Mutex
	seen map[Signature]history
}

// history is what is known of one write.
type history struct {
	first    time.Time     // its first turn since the page was loaded or used
	last     time.Time     // its latest turn
	interval time.Duration // between its turns while it is a heartbeat, and otherwise 0
	repeated bool          // it has been a heartbeat
}

// Observe notes a write, and reports whether it is a heartbeat: one that has come twice since
// the page was loaded or used (at quietSince), the second time too late to be the input's doing.
// One that then misses its turns is none: many apps save their state twice as they load, and again at each change.
func (h *Heartbeats) Observe(write Signature, now, quietSince time.Time, used bool) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.seen == nil || len(h.seen) > maxSignatures {
		h.seen = map[Signature]history{}
	}
	w := h.seen[write]
	gap := now.Sub(w.last)
	if gap > 2*w.interval+maxLateness {
		w.interval = 0
	}
	if !w.first.After(quietSince) {
		w.first = now
	} else if now.Sub(w.first) >= minInterval && (!used || now.Sub(quietSince) > InputEffect) {
		w.interval, w.repeated = max(w.interval, gap, minInterval), true
	}
	w.last = now
	h.seen[write] = w
	return w.interval > 0
}

// Has reports whether a write has been a heartbeat, in this document or an earlier one.
func (h *Heartbeats) Has(write Signature) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.seen[write].repeated
}
