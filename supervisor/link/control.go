package link

// The endpoints that the desktop's own commands call on its supervisor. No other machine can reach them.

import "time"

// Both endpoints use POST.
const (
	// AttachEndpoint is followed by the name of a [home.AttachRequest]. The connection becomes the link.
	AttachEndpoint = "/api/attach/"
	// MachinesEndpoint takes a [MachinesRequest], and gives a [MachineStatus] for each machine that is attached or has sessions.
	MachinesEndpoint = "/api/machines"
)

// MachinesRequest says whether to ping each link. A ping can take as long as the timeout for a dead link.
type MachinesRequest struct {
	Ping bool `json:"ping"`
}

// MachineStatus is a machine as the desktop sees it.
type MachineStatus struct {
	Name     string `json:"name"`
	Sessions int    `json:"sessions"`
	// Request is the name of the link's attach request. It is set once commands on that machine can use the link.
	Request string `json:"request,omitempty"`
	// RoundTrip is 0 unless a ping was answered.
	RoundTrip time.Duration `json:"roundTrip,omitempty"`
}
