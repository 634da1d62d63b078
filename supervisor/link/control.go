package link

// The routes that the desktop's own commands call on its supervisor. No other machine can reach them.

import "time"

// Both are POST.
const (
	// AttachRoute is followed by the name of a [home.AttachRequest]. The connection becomes the link.
	AttachRoute = "/api/attach/"
	// MachinesRoute takes a [MachinesRequest], and gives a [MachineStatus] for each machine that is attached or has sessions.
	MachinesRoute = "/api/machines"
)

// MachinesRequest says whether to try each link, which can take as long as a dead one takes to be noticed.
type MachinesRequest struct {
	Ping bool `json:"ping"`
}

// MachineStatus is a machine as the desktop sees it.
type MachineStatus struct {
	Name     string `json:"name"`
	Sessions int    `json:"sessions"`
	// Request is the name that its link was attached under, once commands over there can use it.
	Request string `json:"request,omitempty"`
	// RoundTrip is 0 unless a ping was answered.
	RoundTrip time.Duration `json:"roundTrip,omitempty"`
}
