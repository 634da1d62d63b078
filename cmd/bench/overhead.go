package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

// busyPage has ten elements a row. churn() changes some, and replaces a row, in each frame.
func busyPage(rows int) string {
	return fmt.Sprintf(`<style>header { position: fixed; top: 0 } .on { color: red } span { padding-right: 50px }</style>
<header>Head</header><main id=m></main><script>
	const cells = (row) => Array.from({length: 9}, (_, i) => '<span id=cell-' + row + '-' + i + '>' + row + ' </span>').join('');
	m.innerHTML = Array.from({length: %d}, (_, row) => '<div>' + cells(row) + '</div>').join('');
	async function churn(from, to) {
		for (let frame = from; frame < to; frame++) {
			for (let i = 0; i < 20; i++) m.children[(frame * 37 + i * 11) %% 1000].classList.toggle('on');
			m.children[frame].replaceWith(m.children[frame].cloneNode(true));
			document.body.dataset.frame = frame;
			await new Promise(requestAnimationFrame);
		}
	}
</script>`, rows)
}

func measureBusyPage(b *bench) []row {
	return []row{b.busyCost("Main thread on a busy page", 0), b.busyCost("The same with 50 markers", 50)}
}

const (
	// browsers is how many new pairs of browsers are compared: two processes running one page differ by several percent.
	browsers = 5
	// turn is how many frames each browser draws at a time. With short turns, changes in the machine's speed affect both equally.
	turn = 50
)

func (b *bench) busyCost(what string, markers int) row {
	site, app := harness.Serve(b.t, harness.Pages{"/": busyPage(30)}), b.world().Project()
	b.withTab(app, func(app *harness.Project) {
		app.Open(site.URL + "/")
		for i := range markers {
			app.Pin(fmt.Sprintf("#cell-%d-%d", 2+i/5*2, i%5*2), fmt.Sprint(i))
		}
		if markers > 0 {
			app.Tab.Press("Interact")
		}
	})
	defer app.OK("close")
	site.Set("/", busyPage(1000))

	var ours *harness.Tab
	var with, without float64
	for range browsers {
		app.OK("service", "restart")
		ours = app.World.Attach(site.URL)
		ours.WaitFor("document.readyState === 'complete' && document.querySelector('header')?.getBoundingClientRect().top === 44")
		var size harness.Size
		ours.EvalInto("({width: innerWidth, height: innerHeight})", &size)
		plain := b.plainTab(site.URL)
		plain.Resize(size.Width, size.Height-44)
		time.Sleep(pause)
		for frame := 0; frame < 200; frame += turn {
			with += b.churn(ours.Tab, frame)
			without += b.churn(plain, frame)
		}
		plain.Close()
	}
	b.checkMarkers(ours, markers)
	return row{what: what, figure: with, unit: "ms", against: "the page alone", other: without, goal: goal{within: 1.1}}
}

// churn is the main thread's time for one turn.
func (b *bench) churn(tab *browsertest.Tab, from int) float64 {
	tab.Do("Page.bringToFront", nil) // A covered window draws no frames.
	tab.Frames()
	return b.cpuTime(tab, "TaskDuration", func() { tab.Eval(fmt.Sprintf("churn(%d, %d)", from, from+turn)) })
}

func (b *bench) checkMarkers(tab *harness.Tab, want int) {
	controls, err := tab.Controls()
	harness.Must(b.t, err)
	name := regexp.MustCompile(`^Comment \d+$`)
	markers := slices.DeleteFunc(controls, func(c harness.Control) bool { return c.Role != "button" || !name.MatchString(c.Name) })
	if len(markers) != want {
		b.t.Fatalf("%d markers are showing, not %d", len(markers), want)
	}
}

// cpuTime is how many milliseconds one of a page's Performance metrics grows by while during runs.
func (b *bench) cpuTime(tab *browsertest.Tab, metric string, during func()) float64 {
	read := func() float64 {
		var answer struct {
			Metrics []struct {
				Name  string
				Value float64
			}
		}
		harness.Must(b.t, tab.Call("Performance.getMetrics", nil, &answer))
		for _, one := range answer.Metrics {
			if one.Name == metric {
				return one.Value * 1000
			}
		}
		b.t.Fatalf("there is no metric %s", metric)
		return 0
	}
	tab.Do("Performance.enable", browsertest.Params{"timeDomain": "threadTicks"})
	defer tab.Do("Performance.disable", nil)
	before := read()
	during()
	return read() - before
}

func measureIdle(b *bench) []row {
	const watch = 10 * time.Second
	world := b.world()
	app := world.Project()
	app.OK("service", "start")
	time.Sleep(pause)
	pid := world.SupervisorPID()
	before := wakeUps(pid)
	time.Sleep(watch)
	rows := []row{
		{what: "Idle supervisor, resident", figure: residentMemory(pid), unit: "MB", goal: goal{under: 25}},
		{what: "Idle supervisor, in 10 s", figure: wakeUps(pid) - before, unit: "wake-ups", goal: goal{under: 1}},
	}

	url := serveHello(b.t).url
	app.OK("open", url)
	time.Sleep(pause)
	script := b.cpuTime(world.Attach(url).Tab, "ScriptDuration", func() { time.Sleep(watch) })
	return append(rows, row{what: "Idle bar's script, in 10 s", figure: script, unit: "ms", goal: goal{under: 0.1}})
}

func measureScripts(b *bench) []row {
	size := func(name string) float64 {
		info, err := os.Stat(filepath.Join(harness.Checkout(b.t), "bar", "dist", name))
		harness.Must(b.t, err)
		return float64(info.Size()) / 1000
	}
	return []row{
		{what: "The script in a tab", figure: size("main.js"), unit: "KB"},
		{what: "The script in a cross-site frame", figure: size("frame.js"), unit: "KB"},
		{what: "Loaded to pick or follow pins", figure: size("picker.js"), unit: "KB"},
		{what: "Loaded for panels and markers", figure: size("overlay.js"), unit: "KB"},
	}
}
