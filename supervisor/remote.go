package supervisor

import "gloss/supervisor/machines"

// Session implements [machines.Sessions]. It also returns a session that is stopping, so that the caller can learn why.
func (s *supervisor) Session(id string) (machines.Session, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	running, ok := s.sessions[id]
	return running, ok
}
