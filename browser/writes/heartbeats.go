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
	minInterval   = 40 * time.Millisecond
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
	mu    sync.Mutex
	known map[Signature]bool
	last  map[Signature]time.Time
}

// Observe notes a write, and reports whether it is a heartbeat: one that has come twice since
// the page was loaded or used (at quietSince), the second time too late to be the input's doing.
func (h *Heartbeats) Observe(write Signature, now, quietSince time.Time, used bool) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.known == nil || len(h.known) > maxSignatures {
		h.known = map[Signature]bool{}
	}
	if h.last == nil || len(h.last) > maxSignatures {
		h.last = map[Signature]time.Time{}
	}
	last := h.last[write]
	if !last.After(quietSince) {
		h.last[write] = now
	} else if now.Sub(last) >= minInterval && (!used || now.Sub(quietSince) > InputEffect) {
		h.known[write] = true
	}
	return h.known[write]
}

// Has reports whether a write is a known heartbeat.
func (h *Heartbeats) Has(write Signature) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.known[write]
}
