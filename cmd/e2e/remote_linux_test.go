package e2e

import (
	"bufio"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"gloss/cmd/internal/harness"
)

const remotePage = `<h1 style="margin:80px;width:300px;background:red">Orders</h1>`

// attached is a desktop, and another machine that is linked to it by a pipe.
func attached(t *testing.T) (desktop, other *harness.World, link *harness.Link) {
	desktop = harness.Private(t)
	other = desktop.OtherMachine()
	return desktop, other, desktop.Link("--exec", other.RelayCommand())
}

func TestAReviewOverSSH(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	other := world.OtherMachine()
	app, here := other.Project(), world.Project()
	app.Gloss("open", "3000").Fails(1, "gloss attach")
	desktop, _ := world.WithSSH(other, 0)
	link := desktop.Link(harness.SSHHost)

	harness.Must(t, os.WriteFile(filepath.Join(app.Dir, "index.html"), []byte("\n"+remotePage), 0o600))
	app.Open(harness.Serve(t, harness.Pages{"/": remotePage}, harness.TLS()).URL + "/")
	app.Tab.Says(harness.SSHHost + " · " + filepath.Base(app.Dir) + " · main")
	for project, want := range map[*harness.Project]string{here: harness.SSHHost + " is attached", app: "attached to a desktop"} {
		if said := project.WithEnv(noAgents(t)).OK("doctor"); !strings.Contains(said, want) {
			t.Errorf("doctor lacks %q:\n%s", want, said)
		}
	}
	if listed := here.OK("list"); !strings.Contains(listed, harness.SSHHost+":"+app.Dir) {
		t.Errorf("the desktop's list does not name the machine:\n%s", listed)
	}

	app.Pin("h1", "Make it blue.")
	app.StateWhen("the heading's source has been found", func(state harness.State) bool { return state.Comments[0].Pin.Source != nil })
	app.ReservePort()
	port := app.StateFile().Port
	link.Relay().Kill()
	link.ComesBack()
	if again := app.StateFile().Port; again != port {
		t.Errorf("the session's port went from %d to %d", port, again)
	}
	picture := app.Submit().Comments[0].Target.Screenshot
	if !strings.HasPrefix(picture, other.Home) || harness.RGB(harness.ReadPNG(t, picture), 290, 5) != [3]int{255, 0, 0} {
		t.Errorf("%s is not the heading's picture on the other machine", picture)
	}
	if round := connectMCP(t, app).ok("wait", nil); len(round) != 5 {
		t.Errorf("over MCP the round has %d parts, want the verdict and two pictures with captions", len(round))
	}
	for _, command := range [][]string{{"look"}, {"export", "--format", "json"}} {
		if said := app.OK(command...); !strings.Contains(said, other.Home) || strings.Contains(said, world.Home) {
			t.Errorf("%v names no picture over there, or one on the desktop:\n%s", command, said)
		}
	}
	if exported := app.OK("export", "--format", "json"); !strings.Contains(exported, `"file": "index.html"`) {
		t.Errorf("the heading's source was not found:\n%s", exported)
	}
	app.OK("ready", "Now blue.")
	app.Tab.Says("Now blue.")
	app.Approve()
	if !app.Verdict().Approved {
		t.Error("the approval did not arrive")
	}
	app.OK("close")
	app.Gloss("wait").Fails(1, "no Gloss session is running")
	app.OK("forget")
	if _, err := os.Stat(picture); err == nil {
		t.Error("forget left the copy of a picture")
	}
}

func TestOpenWithNoAddressOnAnotherMachine(t *testing.T) {
	t.Parallel()
	_, other, _ := attached(t)
	app := other.Project()
	app.URL = serveIn(t, app.Dir)
	app.OK("open")
	app.FindTab()
	app.Tab.Run("window.kept = true")
	app.OK("open")
	wantSame(t, "whether the page was left as it was", app.Tab.Eval("window.kept"), any(true))
}

func TestASilentLinkDeliversNothingAndLosesNothing(t *testing.T) {
	t.Parallel()
	desktop, other, link := attached(t)
	app := other.Open(remotePage)
	waiting := app.StartWaiting()

	// With attach stopped, the desktop's answer to the wait goes nowhere, and nothing connects again.
	relay := link.Relay()
	link.Process().Signal(syscall.SIGSTOP)
	defer link.Process().Signal(syscall.SIGCONT)
	app.Tab.Draft("Written across the cut.")
	app.Tab.Press("Submit")
	app.Tab.Find("button", "Take back")
	relay.Kill()
	app.Gloss("ready").Fails(1, "gloss attach")
	app.Tab.Says("is down")
	app.Tab.Close()
	// A session leaves the list before its record is removed. If it were killed in between, it would be resumed.
	harness.Until(t, "the session's record to be removed", func() bool {
		records, err := filepath.Glob(filepath.Join(desktop.Home, "kept", "*.json"))
		return err == nil && len(records) == 0
	})
	desktop.KillSupervisor()

	link.Process().Signal(syscall.SIGCONT)
	if got := waiting.Result().Verdict().Comments; len(got) != 1 || got[0].Body != "Written across the cut." {
		t.Errorf("the wait printed %+v", got)
	}
	app.Gloss("wait").Fails(1, "session")
}

func TestTwoMachinesWithOnePathShareNothing(t *testing.T) {
	t.Parallel()
	desktop, one, first := attached(t)
	two := desktop.OtherMachine()
	desktop.Link("--exec", two.RelayCommand())
	site := harness.Serve(t, harness.Pages{"/one": remotePage, "/two": remotePage})
	app := one.Project()
	twin := two.ProjectAt(app.Dir, "")

	app.Open(site.URL+"/one", "--keep-login")
	app.Tab.Run(`document.cookie = "user=one"`)
	app.OK("close")
	twin.Open(site.URL + "/two")
	app.Open(site.URL + "/one")
	if kept, shared := app.Tab.Eval("document.cookie"), twin.Tab.Eval("document.cookie"); kept != "user=one" || shared != "" {
		t.Errorf("the machine that logged in has %q, and the other %q", kept, shared)
	}
	app.OK("close", "--all")
	twin.Comment("Still here.")

	desktop.Link("--exec", one.RelayCommand())
	<-first.Exited()
	if !strings.Contains(first.Said(), "taken that machine over") {
		t.Errorf("the first attach said:\n%s", first.Said())
	}
}

func TestAPageOfAnotherMachineHasThatMachinesNetwork(t *testing.T) {
	t.Parallel()
	const server = `require("http").createServer((_, r) => r.setHeader("content-type", "text/html").end("<h1>Over there</h1>"))
		.on("upgrade", (q, s) => s.end("HTTP/1.1 101 \r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: " +
			require("crypto").createHash("sha1").update(q.headers["sec-websocket-key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").digest("base64") + "\r\n\r\n"))
		.listen(3000, "127.0.0.1", () => console.log("up")); process.stdin.on("end", process.exit).resume()`
	holder := exec.Command("unshare", "-rn", "sh", "-c", `PATH=$PATH:/usr/sbin:/sbin; ip link set lo up && exec node -e "$0"`, server)
	input, err := holder.StdinPipe()
	harness.Must(t, err)
	output, err := holder.StdoutPipe()
	harness.Must(t, err)
	holder.Stderr = os.Stderr
	harness.Must(t, holder.Start())
	t.Cleanup(func() { _, _ = input.Close(), holder.Wait() }) // It leaves when its input ends.
	_, err = bufio.NewReader(output).ReadString('\n')
	harness.Must(t, err)

	desktop := harness.Private(t)
	other := desktop.OtherMachine("nsenter", "-t", strconv.Itoa(holder.Process.Pid), "-U", "-n", "--preserve-credentials")
	desktop.Link("--exec", other.RelayCommand())
	app := other.OpenURL("http://localhost:3000/")
	if opened := app.Tab.Eval(`new Promise((done) => Object.assign(new WebSocket("ws://localhost:3000"), {onopen: () => done(true), onerror: () => done(false)}))`); opened != true {
		t.Error("the page could not open a WebSocket to its server")
	}

	private := harness.Serve(t, harness.Pages{"/": "private"})
	stun, err := net.ListenPacket("udp4", "127.0.0.1:0")
	harness.Must(t, err)
	defer stun.Close()
	app.Tab.Run(`fetch("` + private.URL + `/", {mode: "no-cors"}).catch(() => {})`)
	candidates := app.Tab.Eval(`new Promise(async (done) => {
		const peer = new RTCPeerConnection({iceServers: [{urls: "stun:` + stun.LocalAddr().String() + `"}]});
		peer.onicecandidate = ({candidate}) => done(candidate?.candidate ?? "");
		peer.createDataChannel("");
		await peer.setLocalDescription();
	})`)
	if candidates != "" {
		t.Errorf("WebRTC has a socket on the desktop: %v", candidates)
	}
	app.Gloss("look", private.URL+"/").Exits(4)
	app.Gloss("open", private.URL+"/").Fails(1, "did not load")
	if hits := private.Hits("/"); hits != 0 {
		t.Errorf("a server on the desktop's loopback had %d requests", hits)
	}
}

func TestTheHookWakesAnAgentOnAnotherMachine(t *testing.T) {
	t.Parallel()
	_, other, link := attached(t)
	app := other.Open(remotePage)
	listening := startHook(app, "PostToolUse", "opener")
	app.Comment("Make it blue.")
	link.Relay().Kill()
	link.ComesBack()
	app.Send()
	listening.Result().Fails(exitWake, app.Dir)
	if got := app.Verdict().Comments[0].Body; got != "Make it blue." {
		t.Errorf("the verdict has %q", got)
	}
}

func TestLiveModeOverMCPOnAnotherMachine(t *testing.T) {
	t.Parallel()
	_, other, _ := attached(t)
	app := other.Project()
	app.Open(harness.Serve(t, harness.Pages{"/": remotePage}).URL + "/")
	connectMCP(t, app).ok("open", map[string]any{"url": app.URL, "live": true})
	wantSame(t, "live in the status", app.Status().Live, true)
	waiting := app.StartWaiting()
	app.Tab.Find("button", "test is listening")
	app.Pin("h1", "Make it blue.")
	harness.ReadPNG(t, waiting.Result().Verdict().Comments[0].Target.Screenshot)

	app.Open(app.URL, "--live=false")
	wantSame(t, "live once it is turned off", app.State().Live, false)
}
