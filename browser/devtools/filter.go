package devtools

import "bytes"

// Filter decides whether an event is delivered, from its method and its undecoded text. It runs before the event is
// parsed, so dropping an event is very cheap. It must not block.
type Filter func(method string, event []byte) bool

// SetFilter puts the session's later events through a filter.
func (s *Session) SetFilter(filter Filter) { s.filter.Store(&filter) }

// admits applies the filter of an event's session. It relies on Chromium writing an event's method first and its
// session id last, and admits any message of another form.
func (c *Conn) admits(message []byte) bool {
	const start, beforeSession, end = `{"method":"`, `,"sessionId":"`, `"}`
	rest, isEvent := bytes.CutPrefix(message, []byte(start))
	if !isEvent {
		return true
	}
	method, _, _ := bytes.Cut(rest, []byte(`"`))
	tail := rest[max(0, len(rest)-128):]
	at := bytes.LastIndex(tail, []byte(beforeSession))
	if at < 0 {
		return true
	}
	session := c.session(string(bytes.TrimSuffix(tail[at+len(beforeSession):], []byte(end))))
	if session == nil {
		return true
	}
	filter := session.filter.Load()
	return filter == nil || (*filter)(string(method), message)
}
