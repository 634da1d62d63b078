// Package pool owns the running browsers. Sessions with the same launch settings share one browser.
package pool

import (
	"context"
	"errors"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"gloss/bar"
	"gloss/browser"
	"gloss/browser/pagecopy"
	"gloss/sessions/home"
	"gloss/supervisor/internal/chans"
)

const (
	// idleTimeout is how long a browser with no session is kept running.
	idleTimeout = 10 * time.Minute
	// windowlessIdleTimeout is the idle timeout of a browser that runs copies of pages. Such a browser starts in half a second.
	windowlessIdleTimeout = 20 * time.Second
	// launchTimeout applies to each browser that is tried. It is longer than `gloss open` waits, so
	// that a slow first start is ready for the next attempt.
	launchTimeout = time.Minute
)

// Pool starts a browser on first use, and closes it after its idle timeout.
type Pool struct {
	profiles string
	goos     string
	log      zerolog.Logger
	ctx      context.Context
	cancel   context.CancelFunc
	running  sync.WaitGroup // one for each entry

	mu      sync.Mutex
	entries map[key]*entry
}

// key holds the launch settings that must be equal for sessions to share a browser.
type key struct {
	browsers, display string
	headless          bool
	cdpPort           int
	remote            bool
	// persona is set only for a windowless browser, which runs copies of pages.
	persona browser.Persona
}

func (k key) isWindowless() bool { return k.persona != browser.Persona{} }

// entry is one browser, starting or running.
type entry struct {
	launched chan struct{} // closed once chromium or err is set
	chromium *browser.Chromium
	copies   *pagecopy.Browser // if it is windowless
	err      error
	stop     context.CancelFunc
	exited   chan struct{}

	users int  // guarded by Pool.mu, like the fields below
	used  bool // some user has been given the browser
	idle  *time.Timer
}

// New makes an empty pool, and deletes the profiles that an earlier pool left behind.
func New(profiles string, log zerolog.Logger) *Pool {
	browser.RemoveProfiles(profiles)
	p := &Pool{profiles: profiles, goos: runtime.GOOS, log: log, entries: map[key]*entry{}}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	return p
}

// Lease keeps a browser running until Release is called.
type Lease struct {
	*browser.Chromium
	Release func()
	copies  *pagecopy.Browser
	// discard releases the browser and stops it, so that the pool does not hand it out again.
	discard func()
}

// Acquire returns a running browser, and starts one if necessary.
func (p *Pool) Acquire(ctx context.Context, launch home.Launch) (*Lease, error) {
	return p.acquire(ctx, keyOf(p.goos, launch), launch)
}

// AcquireForCopies returns a windowless browser of the same program, and replaces one that has crashed or is shutting
// down. The browser has no DevTools port, and no access to the reviewer's display.
func (p *Pool) AcquireForCopies(ctx context.Context, launch home.Launch, persona browser.Persona) (copies *pagecopy.Browser, release func(), err error) {
	launch.Headless, launch.CDPPort, launch.Desktop = true, 0, map[string]string{"DISPLAY": "", "WAYLAND_DISPLAY": ""}
	k := keyOf(p.goos, launch)
	k.persona = persona
	lease, err := p.acquire(ctx, k, launch)
	if err == nil && lease.IsDying(ctx) {
		lease.discard()
		lease, err = p.acquire(ctx, k, launch)
	}
	if err != nil {
		return nil, nil, err
	}
	return lease.copies, lease.Release, nil
}

func (p *Pool) acquire(ctx context.Context, k key, launch home.Launch) (*Lease, error) {
	e, err := p.addUser(k, launch)
	if err != nil {
		return nil, err
	}
	release := sync.OnceFunc(func() { p.release(k, e) })
	select {
	case <-e.launched:
		err = e.err
	case <-ctx.Done():
		err = errors.New("the browser is slow to start: run `gloss open` again in a moment")
	}
	if err != nil {
		release()
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	e.used = true
	discard := func() {
		defer release()
		p.mu.Lock()
		defer p.mu.Unlock()
		p.stopLocked(k, e)
	}
	return &Lease{e.chromium, release, e.copies, discard}, nil
}

// Close returns when every browser is gone.
func (p *Pool) Close() {
	p.mu.Lock()
	p.cancel()
	for k, e := range p.entries {
		p.stopLocked(k, e)
	}
	p.mu.Unlock()
	p.running.Wait()
}

func keyOf(goos string, launch home.Launch) key {
	k := key{browsers: strings.Join(launch.Browsers, "\x00"), headless: launch.Headless, cdpPort: launch.CDPPort}
	k.remote = launch.Remote && launch.CDPPort == 0 // A DevTools port can serve only one browser.
	if goos == "linux" && !launch.Headless {
		k.display = launch.Desktop["DISPLAY"] + "\x00" + launch.Desktop["WAYLAND_DISPLAY"]
	}
	return k
}

// staysWarm reports whether a browser should keep running with no window. On macOS, a browser that has had windows should
// not: it stays in the Dock, may receive the user's links, and after Cmd+Q keeps running with menus that do not work.
func staysWarm(goos string, k key) bool { return goos != "darwin" || k.headless }

func (p *Pool) addUser(k key, launch home.Launch) (*entry, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.ctx.Err() != nil {
		return nil, errors.New("the supervisor is stopping: run `gloss open` again")
	}
	e := p.entries[k]
	if e != nil && !staysWarm(p.goos, k) && e.emptied() {
		delete(p.entries, k) // The browser may have been told to quit. Its last user stops it.
		e = nil
	}
	if e == nil || e.dead() {
		var replaced []*entry // These browsers may still hold the DevTools port.
		for otherKey, other := range p.entries {
			if otherKey == k || k.cdpPort != 0 && otherKey.cdpPort == k.cdpPort && other.users == 0 {
				replaced = append(replaced, other)
				p.stopLocked(otherKey, other)
			}
		}
		ctx, stop := context.WithCancel(p.ctx)
		e = &entry{launched: make(chan struct{}), stop: stop, exited: make(chan struct{})}
		p.entries[k] = e
		p.running.Go(func() { p.run(ctx, k, e, launch, replaced) })
	}
	e.users++
	if e.idle != nil {
		e.idle.Stop()
	}
	return e, nil
}

func (p *Pool) release(k key, e *entry) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if e.users--; e.users > 0 {
		return
	}
	// A browser that is still starting is kept for the next attempt.
	if p.entries[k] != e || !staysWarm(p.goos, k) && e.used {
		p.stopLocked(k, e)
		return
	}
	timeout := idleTimeout
	if k.isWindowless() {
		timeout = windowlessIdleTimeout
	}
	e.idle = time.AfterFunc(timeout, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if e.users == 0 {
			p.stopLocked(k, e)
		}
	})
}

func (p *Pool) stopLocked(k key, e *entry) {
	e.stop()
	if e.idle != nil {
		e.idle.Stop()
	}
	if p.entries[k] == e {
		delete(p.entries, k)
	}
}

// run owns one browser from its launch until it is gone.
func (p *Pool) run(ctx context.Context, k key, e *entry, launch home.Launch, replaced []*entry) {
	defer close(e.exited)
	for _, other := range replaced {
		<-other.exited
	}
	e.chromium, e.err = p.launch(ctx, k, launch)
	if e.err == nil && k.isWindowless() {
		if e.copies, e.err = pagecopy.Guard(ctx, e.chromium); e.err != nil {
			e.chromium.Close()
		}
	}
	close(e.launched)
	if e.err == nil {
		select {
		case <-ctx.Done():
		case <-e.chromium.Disconnected():
			p.log.Warn().Int("pid", e.chromium.PID()).Msg("the browser went away")
		}
		e.chromium.Close()
	}
	if k.isWindowless() {
		debug.FreeOSMemory() // Checks leave decoded screenshots behind, and an idle supervisor does not collect garbage for minutes.
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopLocked(k, e)
}

// launch tries the browsers in order, and returns the first that starts.
func (p *Pool) launch(ctx context.Context, k key, launch home.Launch) (*browser.Chromium, error) {
	failures := []error{errors.New("no browser would start")}
	for _, program := range launch.Browsers {
		limited, cancel := context.WithTimeout(ctx, launchTimeout)
		options := browser.Options{
			Program: program, Profiles: p.profiles, Headless: launch.Headless, CDPPort: launch.CDPPort, Desktop: launch.Desktop, ProxiedOnly: launch.Remote,
			MainScript: bar.MainScript, FrameScript: bar.FrameScript, LazyScripts: bar.LazyScripts(),
		}
		started := "browser started"
		if k.isWindowless() {
			options.Windowless, options.MainScript, started = &k.persona, bar.CopyScript, "windowless browser is running"
		}
		chromium, err := browser.Launch(limited, options)
		cancel()
		if err == nil {
			p.log.Info().Str("program", program).Str("product", chromium.Product()).Int("pid", chromium.PID()).Msg(started)
			return chromium, nil
		}
		p.log.Warn().Err(err).Str("program", program).Msg("a browser would not start")
		if failures = append(failures, err); ctx.Err() != nil {
			break
		}
	}
	if len(failures) == 2 {
		return nil, failures[1]
	}
	return nil, errors.Join(failures...)
}

// dead reports whether the launch failed or the browser has since gone.
func (e *entry) dead() bool {
	return chans.IsClosed(e.launched) && (e.err != nil || chans.IsClosed(e.chromium.Disconnected()))
}

func (e *entry) emptied() bool {
	return chans.IsClosed(e.launched) && e.err == nil && e.chromium.Emptied()
}
