package harness

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"

	"gloss/browser/browsertest"
)

// TryStateFile reads the session's state file.
func (p *Project) TryStateFile() (file StateFile, err error) {
	text, err := os.ReadFile(p.StatePath())
	if err != nil {
		return file, err
	}
	return file, json.Unmarshal(text, &file)
}

// StateFile reads the session's state file, which must be there.
func (p *Project) StateFile() StateFile {
	p.t.Helper()
	file, err := p.TryStateFile()
	Must(p.t, err)
	return file
}

// ReservePort stops Linux from giving the session's port to another test while the session is down. The server closes an
// HTTP/1.0 connection first, so its port stays in TIME_WAIT for a minute. A listener can still ask for that port by number.
func (p *Project) ReservePort() {
	p.t.Helper()
	connection, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", p.StateFile().Port))
	Must(p.t, err)
	defer connection.Close()
	_, err = io.WriteString(connection, "GET / HTTP/1.0\r\n\r\n")
	Must(p.t, err)
	_, err = io.ReadAll(connection)
	Must(p.t, err)
}

// Response is an answer from a session's API.
type Response struct {
	Status int
	Body   string
}

// TryAPI calls the session's API with its token. A body that is not nil or a
// string is sent as JSON. Headers, written "Name: value", replace the usual ones.
func (p *Project) TryAPI(method, path string, body any, headers ...string) (Response, error) {
	file, err := p.TryStateFile()
	if err != nil {
		return Response{}, err
	}
	var content []byte
	if text, isText := body.(string); isText || body == nil {
		content = []byte(text)
	} else if content, err = json.Marshal(body); err != nil {
		return Response{}, err
	}
	request, err := http.NewRequest(method, fmt.Sprintf("http://127.0.0.1:%d%s", file.Port, path), bytes.NewReader(content))
	if err != nil {
		return Response{}, err
	}
	request.Header.Set("Authorization", "Bearer "+file.Token)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ":")
		request.Header.Set(name, strings.TrimSpace(value))
	}
	request.Host = request.Header.Get("Host")

	// A new connection each time, but with no "Connection: close", which would make Go's server reset the connection
	// when it refuses an upload.
	client := http.Client{Timeout: browsertest.Patience, Transport: &http.Transport{}}
	defer client.CloseIdleConnections()
	response, err := client.Do(request)
	if err != nil {
		return Response{}, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	return Response{Status: response.StatusCode, Body: string(answer)}, err
}

// API is TryAPI for a call that must get a response, with any status.
func (p *Project) API(method, path string, body any, headers ...string) Response {
	p.t.Helper()
	response, err := p.TryAPI(method, path, body, headers...)
	Must(p.t, err)
	return response
}

// TryState asks the session for its state.
func (p *Project) TryState() (state State, err error) {
	response, err := p.TryAPI("GET", "/api/state", nil)
	if err != nil {
		return state, err
	}
	if response.Status != http.StatusOK {
		return state, fmt.Errorf("GET /api/state: %d %s", response.Status, response.Body)
	}
	return state, json.Unmarshal([]byte(response.Body), &state)
}

// State is the session's state now.
func (p *Project) State() State {
	p.t.Helper()
	state, err := p.TryState()
	Must(p.t, err)
	return state
}

// StateWhen waits for the state to meet a condition.
func (p *Project) StateWhen(what string, holds func(State) bool) (state State) {
	p.t.Helper()
	Eventually(p.t, what, func() (err error) {
		if state, err = p.TryState(); err == nil && !holds(state) {
			err = fmt.Errorf("round %d is %s, and the comments are %.60q", state.Round, state.Phase, Bodies(state.Comments))
		}
		return err
	})
	return state
}

// Phase waits for the review to be in a phase.
func (p *Project) Phase(phase string) State {
	p.t.Helper()
	return p.StateWhen("the phase "+phase, func(state State) bool { return state.Phase == phase })
}

// Stored waits for the session to have a comment with this body.
func (p *Project) Stored(body string) (found Comment) {
	p.t.Helper()
	p.StateWhen(fmt.Sprintf("the comment %.60q", body), func(state State) bool {
		for _, found = range state.Comments {
			if found.Body == body {
				return true
			}
		}
		return false
	})
	return found
}
