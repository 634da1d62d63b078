package main

// Another session's page floods its console and network while a session takes a step.

// floodScript quickly exceeds the rate of events that Gloss records. It stops after a second, to leave CPU time for the
// rest.
const floodScript = `{
	const end = performance.now() + 1000;
	globalThis.flood = setInterval(() => {
		for (let i = 0; i < 300; i++) console.error('row', i, performance.now());
		for (let i = 0; i < 10; i++) fetch('/data.txt?' + Math.random()).catch(() => {});
		if (performance.now() > end) clearInterval(flood);
	}, 50);
}`

// chooseFlooder returns another session for one step in ten, and otherwise nil.
func (s *soak) chooseFlooder(actor *session) *session {
	if s.random.IntN(10) > 0 {
		return nil
	}
	after := s.random.IntN(len(s.sessions) - 1) // Session numbers start at 1 and indexes at 0, so this skips the actor.
	return s.sessions[(actor.number+after)%len(s.sessions)]
}

func (s *session) flood() {
	before := s.Site.Hits("/data.txt")
	s.Tab.Run(floodScript)
	s.until("the flood to begin", func() bool { return s.Site.Hits("/data.txt") > before })
	s.soak.counts.count("floods", "console and network")
}

func (s *session) endFlood() { s.Tab.WaitFor("clearInterval(globalThis.flood), true") }
