package service

import (
	"sync"

	kardianos "github.com/kardianos/service"

	"gloss/supervisor/service/internal/nopath"
)

func init() { nopath.Restore() }

// platform has kardianos look for the service manager again, now that it has PATH. Call it before any handle is made.
var platform = sync.OnceValue(func() string {
	kardianos.ChooseSystem(kardianos.AvailableSystems()...)
	return kardianos.Platform()
})
