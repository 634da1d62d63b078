package harness

import (
	"errors"
	"sync"
)

// Shared lends the test a world whose supervisor and Chromium earlier tests have started, and later ones will reuse. No
// other test uses it meanwhile. A test that kills, stops or damages something needs [Private].
func Shared(t T) *World {
	t.Helper()
	world, err := common.worlds.lend(t, Binary(t))
	Must(t, err)
	watchForHang(t)
	return world.With(t)
}

// worldPool grows to one world for each test that runs at the same time.
type worldPool struct {
	mu   sync.Mutex
	idle []*World
	lent map[T]*World
}

// lend returns the world that t holds until it ends.
func (p *worldPool) lend(t T, binary string) (world *World, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if world = p.lent[t]; world != nil {
		return world, nil
	}
	if last := len(p.idle) - 1; last >= 0 {
		world, p.idle = p.idle[last], p.idle[:last]
	} else if world, err = newWorld(binary); err != nil {
		return nil, err
	}
	if p.lent == nil {
		p.lent = map[T]*World{}
	}
	p.lent[t] = world
	t.Cleanup(func() { p.takeBack(t, world) })
	return world, nil
}

func (p *worldPool) takeBack(t T, world *World) {
	world.With(t).report(world.newRacesAndPanics())
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.lent, t)
	p.idle = append(p.idle, world)
}

// close ends every world. All tests must have ended.
func (p *worldPool) close() (err error) {
	for _, world := range p.idle {
		err = errors.Join(err, world.close())
	}
	return err
}
