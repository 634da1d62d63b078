package machines_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/hashicorp/yamux"

	"gloss/httpapi"
	"gloss/sessions/home"
	"gloss/supervisor/link"
)

// caller is another machine that can send any request.
type caller struct {
	t    *testing.T
	conn *http.ClientConn
}

func (d *desktop) caller(name string) caller {
	stream, err := link.Relay(d.pipe(name)).Accept()
	must(d.t, err)
	_, err = link.ReadRequest(stream)
	must(d.t, err, link.Answer(stream, nil, nil))
	transport := &http.Transport{Protocols: new(http.Protocols), DialContext: func(context.Context, string, string) (net.Conn, error) { return stream, nil }}
	transport.Protocols.SetUnencryptedHTTP2(true)
	conn, err := transport.NewClientConn(d.t.Context(), "http", "localhost:80")
	must(d.t, err)
	return caller{d.t, conn}
}

func (c caller) post(endpoint string, body, result any) error {
	return c.call(http.MethodPost, endpoint, body, result)
}

func (c caller) call(method, endpoint string, body, result any) error {
	var content bytes.Buffer
	must(c.t, httpapi.WriteJSON(&content, body))
	request, err := http.NewRequest(method, "http://localhost"+endpoint, &content)
	must(c.t, err)
	request.Header.Set("Authorization", "Bearer "+link.Token)
	response, err := c.conn.RoundTrip(request)
	must(c.t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	must(c.t, err)
	return httpapi.Decode(response.StatusCode, answer, result)
}

func ref(dir string) link.SessionRef { return link.RefOf(home.Identity{Dir: dir}) }

// open gives the session's id.
func (c caller) open(dir string) string {
	must(c.t, c.post(link.OpenEndpoint, link.OpenRequest{SessionRef: ref(dir), URL: page}, nil))
	return ref(dir).Identity().ID()
}

func TestAMachineReachesNoSessionButItsOwn(t *testing.T) {
	d := newDesktop(t)
	here := home.Identity{Dir: t.TempDir()}
	must(t, os.Mkdir(here.Dir+"/.git", 0o700))
	_, err := d.OpenRequest(home.OpenRequest{Identity: here, URL: page, KeepLogin: new(true)})
	must(t, err, d.home.Review(here.ID(), 1).WriteFile("a.png", []byte("{}")))
	d.submit("private")
	must(t, d.caller("other").post(link.OpenEndpoint, link.OpenRequest{SessionRef: ref(here.Dir), URL: page, KeepLogin: new(true)}, nil))
	_, other := d.latest()

	far := d.caller("devbox")
	own := link.SessionPath(far.open("/app"))
	for _, id := range []string{here.ID(), other.ID(), "..%2F" + here.ID()} {
		for _, endpoint := range []string{
			"GET /api/state", "GET /api/verdict", "POST /api/close", "POST /verdict", "POST /close", "POST /export", "POST /review",
			"POST /pictures", "GET /pictures/1/a.png",
		} {
			method, path, _ := strings.Cut(endpoint, " ")
			var answer any
			err := far.call(method, link.SessionPath(id)+path, ref(here.Dir), &answer)
			if text := fmt.Sprint(answer); err == nil && text != "<nil>" && text != "false" && text != "[]" {
				t.Errorf("%s of %s gave %v", endpoint, id, answer)
			}
		}
	}
	for _, endpoint := range []string{
		"GET " + own + "/pictures/1/review.json", "GET " + own + "/pictures/1/..%2F..%2F" + here.ID() + "%2F1%2Fa.png",
		"POST " + own + "/api/approve", "POST /api/stop", "POST /api/open", "GET /api/sessions", "POST " + link.MachinesEndpoint,
	} {
		method, path, _ := strings.Cut(endpoint, " ")
		if err := far.call(method, path, nil, nil); httpapi.Status(err) != http.StatusNotFound {
			t.Errorf("%s gave %v", endpoint, err)
		}
	}

	var list []httpapi.SessionSummary
	deleted := map[string]link.Directory{here.ID(): {Deleted: true}, other.ID(): {Deleted: true}}
	must(t, far.post(link.ForgetEndpoint, ref(here.Dir), nil), far.post(link.ForgetAllEndpoint, nil, nil),
		far.post(link.SyncEndpoint, link.SyncRequest{Directories: deleted}, nil), far.post(link.ListEndpoint, nil, &list))
	if len(list) != 1 || list[0].Cwd != "/app" {
		t.Errorf("its list is %+v", list)
	}
	for _, who := range []home.Identity{here, other.Identity} {
		if !d.home.HasRecord(who.ID()) || !d.home.KeepsLogins(who.Repository()) || d.machines.Workspace(who).Deleted() {
			t.Errorf("%+v has lost its session, its logins or its directory", who)
		}
	}
}

func TestAMachineChoosesNothingOnTheDesktop(t *testing.T) {
	d := newDesktop(t)
	far := d.caller("devbox")
	repository := ref("/app").Repository
	must(t, far.post(link.OpenEndpoint, map[string]any{
		"cwd": "/app", "repository": repository, "url": page,
		"launch": home.Launch{Browsers: []string{"/bin/sh"}, CDPPort: 9222}, "remote": home.Remote{},
	}, nil))
	if _, opened := d.latest(); !opened.IsRemote() || !reflect.DeepEqual(opened.Launch, home.Launch{Browsers: []string{"/the/desktop's/chromium"}, Remote: true}) {
		t.Errorf("it opened %+v", opened)
	}

	for name, request := range map[string]link.OpenRequest{
		"a file":                {SessionRef: ref("/app"), URL: "file:///etc/passwd"},
		"the browser's page":    {SessionRef: ref("/app"), URL: "chrome://settings"},
		"a long URL":            {SessionRef: ref("/app"), URL: page + strings.Repeat("a", 1<<17)},
		"a long agent's name":   {SessionRef: ref("/app"), URL: page, Agent: strings.Repeat("a", 41)},
		"a relative directory":  {SessionRef: link.SessionRef{Dir: "app", Repository: repository}, URL: page},
		"a long name":           {SessionRef: link.SessionRef{Dir: "/app", Name: strings.Repeat("a", 1001), Repository: repository}, URL: page},
		"a path for its logins": {SessionRef: link.SessionRef{Dir: "/app", Repository: "/../../supervisor"}, URL: page},
	} {
		if err := far.post(link.OpenEndpoint, request, nil); httpapi.Status(err) != http.StatusBadRequest {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestAMachinesLimitsOutliveItsLink(t *testing.T) {
	d := newDesktop(t)
	far := d.caller("devbox")
	for i := range 20 {
		far.open(fmt.Sprint("/app", i))
	}
	refusal := func(far caller, dir string) string {
		err := far.post(link.OpenEndpoint, link.OpenRequest{SessionRef: ref(dir), URL: page}, nil)
		if httpapi.Status(err) != http.StatusTooManyRequests {
			return fmt.Sprint("no refusal: ", err)
		}
		return err.Error()
	}
	far = d.caller("devbox")
	if said := refusal(far, "/more"); !strings.Contains(said, "20 sessions") {
		t.Errorf("one session too many gave %s", said)
	}
	until(t, "opens to be refused", func() bool { return strings.Contains(refusal(far, "/more"), "how fast") })
	if err := far.post(link.SyncEndpoint, strings.Repeat("a", 1<<20), nil); httpapi.Status(err) != http.StatusRequestEntityTooLarge {
		t.Errorf("a large body gave %v", err)
	}
	d.caller("other").open("/more")
}

func TestALinkThatBreaksTheRulesIsCut(t *testing.T) {
	d := newDesktop(t)
	mux, err := yamux.Server(d.pipe("opens a stream"), nil)
	must(t, err)
	_, _ = mux.Open() // The desktop may hang up before these writes have returned.
	<-mux.CloseChan()

	noisy := d.pipe("sends noise")
	_, _ = io.WriteString(noisy, strings.Repeat("noise", 100))
	_, _ = io.Copy(io.Discard, noisy) // It returns when the desktop hangs up.
	d.caller("devbox").open("/app")
}

func TestWithNoLinkAProjectDialsNothing(t *testing.T) {
	d := newDesktop(t)
	who, err := ref("/app").On(home.NewMachine("devbox", "", ""))
	must(t, err)
	if conn, err := d.machines.Workspace(who).Dial(t.Context(), "tcp", fmt.Sprint("127.0.0.1:", d.control.Port)); err == nil {
		conn.Close()
		t.Error("it reached the desktop's loopback")
	}
}

func TestAnEscapedPathCannotBypassALimit(t *testing.T) {
	far := newDesktop(t).caller("devbox")
	own := link.SessionPath(far.open("/app"))
	for _, endpoint := range []string{"/api/navig%61te", "/api/lo%6fk"} {
		if err := far.post(own+endpoint, map[string]string{"url": page}, nil); httpapi.Status(err) != http.StatusNotFound {
			t.Errorf("%s gave %v", endpoint, err)
		}
	}
}

func TestAMachineCannotFillTheDisk(t *testing.T) {
	d := newDesktop(t)
	far := d.caller("devbox")
	own := link.SessionPath(far.open("/app"))
	ended := d.home.Review(home.NewMachine("devbox", "devbox", "").ID(home.NewName()), 1)
	must(t, ended.WriteFile("look-a.png", nil), os.Truncate(string(ended)+"/look-a.png", 3<<30)) // It is sparse.

	request := link.OpenRequest{SessionRef: ref("/app"), URL: page}
	for _, endpoint := range []string{link.OpenEndpoint, own + "/api/navigate", own + "/api/look"} {
		if err := far.post(endpoint, request, nil); httpapi.Status(err) != http.StatusTooManyRequests || !strings.Contains(err.Error(), "gloss forget --all") {
			t.Errorf("%s gave %v", endpoint, err)
		}
	}
	d.submit("one")
	must(t, far.post(own+link.VerdictEndpoint, link.VerdictRequest{Deliver: true}, nil))
	upload := httpapi.ReplyRequest{ID: "c1", Options: []httpapi.OptionRequest{{Label: "Large", Data: make([]byte, 1<<20)}}}
	if err := far.post(own+"/api/reply", upload, nil); httpapi.Status(err) != http.StatusTooManyRequests {
		t.Errorf("a reply with a picture gave %v", err)
	}
	must(t, far.post(own+"/api/reply", httpapi.ReplyRequest{ID: "c1", Body: "words alone"}, nil))
	d.caller("other").open("/app")
	must(t, far.post(link.ForgetAllEndpoint, nil, nil))
	far.open("/app")
}

func TestAPictureIsServedWhole(t *testing.T) {
	d := newDesktop(t)
	far := d.caller("devbox")
	own := link.SessionPath(far.open("/app"))
	_, opened := d.latest()
	content := strings.Repeat("a", 1<<20)
	must(t, d.home.Review(opened.ID(), 1).WriteFile("a.png", []byte(`"`+content+`"`))) // The caller reads JSON.
	var got string
	must(t, far.call(http.MethodGet, own+"/pictures/1/a.png", nil, &got))
	if got != content {
		t.Errorf("got %d bytes of %d", len(got), len(content))
	}
}
