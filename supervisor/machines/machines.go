// Package machines is the desktop's end of the links to other machines, and the trust boundary. Such a machine can call
// only the endpoints in endpoints.go. Every id that it sends is prefixed with its key, and no path or address that it
// sends is opened on the desktop.
package machines

import (
	"cmp"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/rs/zerolog"

	"gloss/httpapi"
	"gloss/sessions/home"
	"gloss/supervisor/link"
	"gloss/supervisor/workspace"
)

// Machines tracks the machines that are attached or have sessions.
type Machines struct {
	home     home.Home
	sessions Sessions
	log      zerolog.Logger
	links    sync.WaitGroup

	mu     sync.Mutex
	byKey  map[string]*machine
	closed bool
}

// New returns an empty set of machines.
func New(h home.Home, sessions Sessions, log zerolog.Logger) *Machines {
	return &Machines{home: h, sessions: sessions, log: log, byKey: map[string]*machine{}}
}

// Workspace returns a session's workspace, on this machine or another.
func (ms *Machines) Workspace(who home.Identity) workspace.Workspace {
	if !who.IsRemote() {
		return workspace.Local(who)
	}
	return remoteWorkspace{who, ms.machine(who.Remote.Machine)}
}

// AddEndpoints adds the supervisor's endpoints for `gloss attach` and `gloss doctor`.
func (ms *Machines) AddEndpoints(control chi.Router) {
	control.Post(link.AttachEndpoint+"{request}", ms.attach)
	control.Post(link.MachinesEndpoint, httpapi.Handler(func(_ *http.Request, request link.MachinesRequest) (any, error) {
		return ms.list(request.Ping), nil
	}))
}

// AnyLinked reports whether a machine is attached.
func (ms *Machines) AnyLinked() bool {
	return slices.ContainsFunc(ms.all(), func(m *machine) bool { return m.currentLink() != nil })
}

// Close cuts every link, and closes the proxies.
func (ms *Machines) Close() {
	ms.mu.Lock()
	ms.closed = true
	ms.mu.Unlock()
	for _, m := range ms.all() {
		m.close()
	}
	ms.links.Wait()
}

// attach turns a request from `gloss attach` into a link, and returns when the link ends.
func (ms *Machines) attach(w http.ResponseWriter, r *http.Request) {
	name := chi.URLParam(r, "request")
	request, err := ms.home.ReadAttachRequest(name)
	if err != nil || !home.IsID(request.Machine.Key) {
		httpapi.Refuse(w, httpapi.Errorf(http.StatusBadRequest, "there is no request %q: use `gloss attach`", name))
		return
	}
	m := ms.machine(request.Machine)
	ms.mu.Lock()
	if ms.closed {
		ms.mu.Unlock()
		httpapi.Refuse(w, errStopping)
		return
	}
	ms.links.Add(1)
	ms.mu.Unlock()
	defer ms.links.Done()

	conn, err := httpapi.Hijack(w)
	if err != nil {
		return
	}
	request.Launch.Remote = true
	log := ms.log.With().Str("machine", request.Machine.Name).Logger()
	log.Info().Msg("attached")
	current := &attachment{Link: link.Desktop(conn), AttachRequest: request, name: name}
	err = m.serve(current, newEndpoints(ms.home, ms.sessions, m, current))
	log.Info().AnErr("cause", err).Msg("the link is down")
}

func (ms *Machines) machine(which home.Machine) *machine {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	if ms.byKey[which.Key] == nil {
		ms.byKey[which.Key] = &machine{Machine: which, limits: newLimits(), closed: ms.closed, directories: map[string]link.Directory{}}
	}
	return ms.byKey[which.Key]
}

func (ms *Machines) all() (all []*machine) {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	for _, m := range ms.byKey {
		all = append(all, m)
	}
	return all
}

func (ms *Machines) list(ping bool) []link.MachineStatus {
	all := ms.all()
	list := make([]link.MachineStatus, len(all))
	var pinging sync.WaitGroup
	for i, m := range all {
		list[i] = link.MachineStatus{Name: m.Name, Sessions: len(m.Own(ms.home.RecordIDs()))}
		if current := m.currentLink(); current != nil && current.serving.Load() {
			list[i].Name, list[i].Request = current.Machine.Name, current.name
			if ping {
				pinging.Go(func() { list[i].RoundTrip = roundTrip(current.Link) })
			}
		}
	}
	pinging.Wait()
	list = slices.DeleteFunc(list, func(status link.MachineStatus) bool { return status.Request == "" && status.Sessions == 0 })
	slices.SortFunc(list, func(a, b link.MachineStatus) int { return cmp.Compare(a.Name, b.Name) })
	return list
}

// roundTrip pings a link and returns the round-trip time, or 0 if the link does not answer.
func roundTrip(l *link.Link) time.Duration {
	took, err := l.Ping()
	if err != nil {
		return 0
	}
	return max(took, 1)
}
