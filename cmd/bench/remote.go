package main

import (
	"fmt"
	"net"
	"os/exec"
	"strings"
	"time"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

// devServerPages imitates a dev server: 30 modules in three waves, and a bundle of 3 MB. Nothing is cached.
func devServerPages() harness.Pages {
	const waves, perWave = 3, 10
	pages := harness.Pages{
		"/":          `<script type=module src=/0-0.js></script><script defer src=/vendor.js></script><h1>Orders</h1>`,
		"/vendor.js": "//" + strings.Repeat("x", 3<<20),
	}
	for wave := range waves {
		var imports strings.Builder
		for i := range perWave {
			path := fmt.Sprintf("/%d-%d.js", wave+1, i)
			pages[path] = "//" + strings.Repeat("x", 5<<10)
			fmt.Fprintf(&imports, "import %q;\n", path)
		}
		pages[fmt.Sprintf("/%d-0.js", wave)] = imports.String()
	}
	return pages
}

func measureRemote(b *bench) []row {
	const roundTrip = 100 * time.Millisecond
	site, world := harness.Serve(b.t, devServerPages(), harness.Header("Cache-Control", "no-store")), b.world()
	other := world.OtherMachine()
	desktop, ssh := world.WithSSH(other, roundTrip/2)
	desktop.Link(harness.SSHHost)
	b.withTab(other.Project(), func(app *harness.Project) { app.Open(site.URL + "/") })
	ours := world.Attach(site.URL)

	forwarded := fmt.Sprintf("127.0.0.1:%d", harness.FreePort(b.t))
	tunnel := exec.Command(ssh, "-N", "-L", fmt.Sprintf("%s:127.0.0.1:%d", forwarded, site.Port), harness.SSHHost)
	harness.Must(b.t, tunnel.Start())
	b.t.Cleanup(func() { _, _ = tunnel.Process.Kill(), tunnel.Wait() }) // The tunnel exits only when it is killed.
	harness.Eventually(b.t, "ssh to forward the port", func() error {
		conn, err := net.Dial("tcp", forwarded)
		if err == nil {
			conn.Close()
		}
		return err
	})
	plain := b.plainTab("http://" + forwarded + "/")

	var attached, tunnelled []float64
	for range rounds {
		for tab, times := range map[*browsertest.Tab]*[]float64{ours.Tab: &attached, plain: &tunnelled} {
			tab.Do("Page.bringToFront", nil)
			time.Sleep(harness.Dwell)
			tab.Reload()
			var took float64
			tab.EvalInto(`performance.getEntriesByType("navigation")[0].loadEventStart`, &took)
			*times = append(*times, took)
		}
	}
	return []row{{what: "A page from 100 ms away", figure: median(attached), unit: "ms", against: "`ssh -L`", other: median(tunnelled), goal: goal{within: 1.3}}}
}
