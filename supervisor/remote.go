package supervisor

import "gloss/supervisor/machines"

// Session implements [machines.Sessions]. One that is stopping is still given, since it says why.
func (s *supervisor) Session(id string) (machines.Session, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	running, ok := s.sessions[id]
	return running, ok
}
