package machines

// Everything that another machine can request from the desktop. link/endpoints.go defines the bodies.

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"

	"github.com/go-chi/chi/v5"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/client"
	"gloss/supervisor/link"
)

// Sessions gives access to the supervisor's sessions.
type Sessions interface {
	OpenRequest(request home.OpenRequest) (httpapi.OpenResult, error)
	// Session returns the running session with this id, if there is one.
	Session(id string) (Session, bool)
}

// Session is the part of a session that the link may use. No method writes a comment or decides a verdict.
type Session interface {
	Agent() httpapi.Session
	Summary() httpapi.SessionSummary
	// PeekVerdict waits for the verdict, and does not count it as delivered.
	PeekVerdict(ctx context.Context) (sessions.Verdict, error)
}

type endpoints struct {
	home     home.Home
	sessions Sessions
	machine  *machine
	link     *attachment
}

func newEndpoints(h home.Home, sessions Sessions, m *machine, a *attachment) http.Handler {
	rs := endpoints{h, sessions, m, a}
	changes, moves := atRate(m.limits.changes, "change its sessions"), atRate(m.limits.moves, "open pages")
	router := httpapi.NewRouter(link.Token)
	router.Use(atOnce(m.limits.calls, "calls"), m.limits.paced, refuseEscapes)
	router.Post(link.SyncEndpoint, httpapi.Handler(rs.sync))
	router.Post(link.ListEndpoint, httpapi.Handler(rs.list))
	router.With(moves, rs.withinDiskLimit).Post(link.OpenEndpoint, httpapi.Handler(rs.open))
	router.With(changes).Post(link.ForgetEndpoint, httpapi.Handler(rs.forget))
	router.With(changes).Post(link.ForgetAllEndpoint, httpapi.Handler(rs.forgetAll))
	router.Route(link.SessionPath("{id:[0-9a-f]{16}}"), func(session chi.Router) {
		session.Get(link.PicturesEndpoint+"/{review}/{name}", rs.picture)
		session = session.With(rs.movePictures)
		session.Post(link.PicturesEndpoint, httpapi.Handler(rs.pictures))
		session.Post(link.VerdictEndpoint, httpapi.Handler(rs.verdict))
		session.Post(link.ReviewEndpoint, httpapi.Handler(rs.review))
		session.With(changes).Post(link.ExportEndpoint, httpapi.Handler(rs.export))
		session.With(changes).Post(link.CloseEndpoint, httpapi.Handler(rs.close))
		session.Get("/api/*", rs.agentAPI)
		session.With(changes).Post("/api/*", rs.agentAPI)
		session.With(changes, ifUpload(atOnce(m.limits.uploads, "replies with pictures"), rs.withinDiskLimit)).Post("/api/reply", rs.agentAPI)
		session.With(moves, rs.withinDiskLimit).Post("/api/navigate", rs.agentAPI)
		session.With(changes, atOnce(m.limits.looks, "looks"), rs.withinDiskLimit).Post("/api/look", rs.agentAPI)
	})
	return router
}

// id is the desktop's id for the session in a request's path.
func (rs endpoints) id(r *http.Request) string { return rs.machine.ID(chi.URLParam(r, "id")) }

func (rs endpoints) runningIDs() []string { return rs.machine.Own(rs.home.RecordIDs()) }

// sync lists sessions from their records on disk, which remain while the supervisor stops.
func (rs endpoints) sync(_ *http.Request, request link.SyncRequest) (any, error) {
	var result link.SyncResult
	for _, theirs := range rs.runningIDs() {
		id := rs.machine.ID(theirs)
		record, err := rs.home.ReadRecord(id)
		if err != nil {
			continue // It has just ended.
		}
		running := link.Running{
			SessionRef: link.SessionRef{Dir: record.Dir, Name: record.Name, Repository: record.Remote.Repository}, URL: record.URL, StartedAt: record.StartedAt,
		}
		if state, err := rs.home.ReadState(id); err == nil { // Prefer the state file, which is updated before the record.
			running.URL = state.URL
		}
		if session, ok := rs.sessions.Session(id); ok {
			summary := session.Summary()
			running.Progress = fmt.Sprint(summary.ReviewID, " ", summary.Round, " ", summary.Phase)
		}
		if directory, ok := request.Directories[theirs]; ok {
			rs.machine.setDirectory(id, directory)
		}
		result.Running = append(result.Running, running)
	}
	// Read these after the records, because an ending session saves its verdict before it deletes its record.
	for _, theirs := range rs.machine.Own(rs.home.PendingVerdictIDs()) {
		if rs.home.HasPendingVerdict(rs.machine.ID(theirs)) {
			result.Pending = append(result.Pending, theirs)
		}
	}
	rs.link.serving.Store(request.Serving)
	return result, nil
}

func (rs endpoints) list(*http.Request, struct{}) (any, error) {
	list := []httpapi.SessionSummary{}
	for _, theirs := range rs.runningIDs() {
		if session, ok := rs.sessions.Session(rs.machine.ID(theirs)); ok {
			summary := session.Summary()
			summary.Machine = ""
			list = append(list, summary)
		}
	}
	return list, nil
}

// open uses the browser and the display of `gloss attach` on the desktop. The other machine cannot choose them.
func (rs endpoints) open(_ *http.Request, request link.OpenRequest) (any, error) {
	const longestURL = 64 << 10
	who, err := request.On(rs.link.Machine)
	if err != nil {
		return nil, err
	}
	if len(request.URL) > longestURL {
		return nil, httpapi.Errorf(http.StatusBadRequest, "the URL is over 64 KiB: give a shorter one")
	}
	address, err := sessions.ParseURL(request.URL)
	if err != nil {
		return nil, err
	}
	agent, err := client.AgentName(request.Agent)
	if err != nil {
		return nil, httpapi.Errorf(http.StatusBadRequest, "%v", err)
	}
	clientName, _ := client.AgentName(request.Client) // A name that is too long is ignored.
	done, err := rs.machine.limits.admit(request.Identity().ID(), rs.runningIDs, func() []string { return rs.machine.Own(rs.home.ReviewIDs()) })
	if err != nil {
		return nil, err
	}
	defer done()
	rs.machine.setDirectory(who.ID(), link.Directory{Branch: request.Branch})
	opened, err := rs.sessions.OpenRequest(home.OpenRequest{
		Identity: who, URL: address, Raise: request.Raise, Launch: rs.link.Launch, Agent: agent, Client: clientName, KeepLogin: request.KeepLogin, Live: request.Live,
	})
	if err != nil {
		return nil, err
	}
	opened.PID, opened.Port = 0, 0
	return link.OpenResult{OpenResult: opened, Notices: rs.home.TakeNotices(who.ID())}, nil
}

func (rs endpoints) forget(_ *http.Request, ref link.SessionRef) (any, error) {
	who, err := ref.On(rs.machine.Machine)
	if err != nil {
		return nil, err
	}
	return rs.home.Forget(who)
}

func (rs endpoints) forgetAll(*http.Request, struct{}) (any, error) {
	return rs.home.ForgetMachine(rs.machine.Machine)
}

func (rs endpoints) export(_ *http.Request, ref link.SessionRef) (any, error) {
	who, err := ref.On(rs.machine.Machine)
	if err != nil {
		return nil, err
	}
	record, warnings, err := client.Session{Home: rs.home, Who: who}.Export()
	return link.ExportResult{Record: record, Warnings: warnings}, err
}

func (rs endpoints) review(r *http.Request, _ struct{}) (any, error) {
	folder, ok := rs.home.LatestReview(rs.id(r))
	if !ok {
		return nil, nil
	}
	review, err := folder.Read()
	if err == nil {
		review.Comments, review.Offered = nil, nil
	}
	return review, err
}

func (rs endpoints) close(r *http.Request, _ struct{}) (any, error) {
	id := rs.id(r)
	if session, ok := rs.sessions.Session(id); ok {
		session.Agent().Close()
	} else if !rs.home.HasRecord(id) {
		return false, rs.home.DropPendingVerdict(id)
	}
	if rs.home.HasRecord(id) { // It is starting, or is being kept for the next supervisor.
		return nil, errUnserved
	}
	return true, nil
}

var (
	errUnserved = httpapi.Errorf(http.StatusServiceUnavailable, "the desktop is not serving this session now: try again, or run `gloss service restart` there")
	errEnded    = httpapi.Errorf(http.StatusGone, "session ended")
)

// agentAPI is the session's HTTP API, as its own port serves it.
func (rs endpoints) agentAPI(w http.ResponseWriter, r *http.Request) {
	session, ok := rs.sessions.Session(rs.id(r))
	switch {
	case ok:
		inner := r.Clone(context.WithValue(r.Context(), chi.RouteCtxKey, nil)) // Clear the router's state.
		inner.URL.Path = r.URL.Path[len(link.SessionPath(chi.URLParam(r, "id"))):]
		httpapi.SessionEndpoints(link.Token, session.Agent()).ServeHTTP(w, inner)
	case rs.home.HasRecord(rs.id(r)):
		httpapi.Refuse(w, errUnserved)
	default:
		httpapi.Refuse(w, errEnded)
	}
}

func (rs endpoints) pictures(r *http.Request, _ struct{}) (any, error) {
	pictures := []link.Picture{}
	for folder := range rs.home.Reviews(rs.id(r)) {
		for _, name := range folder.Pictures() {
			pictures = append(pictures, link.Picture{Review: folder.Number(), Name: name})
		}
	}
	return pictures, nil
}

func (rs endpoints) picture(w http.ResponseWriter, r *http.Request) {
	number, err := strconv.Atoi(chi.URLParam(r, "review"))
	folder, name := rs.home.Review(rs.id(r), number), chi.URLParam(r, "name")
	file, failure := folder.OpenFile(name)
	if failure == nil {
		defer file.Close()
	}
	if errors.Join(err, failure) != nil || !home.IsPictureName(name) {
		httpapi.Refuse(w, httpapi.Errorf(http.StatusNotFound, "there is no such picture"))
		return
	}
	// Stream the file, so that a caller that stops reading does not hold a whole picture in memory.
	if _, err := io.Copy(w, file); err != nil {
		panic(http.ErrAbortHandler) // So that a partial picture is not mistaken for a whole one.
	}
}

// movePictures rewrites the picture paths in a response to the folder where the relay will copy them. The desktop never
// opens that folder.
func (rs endpoints) movePictures(next http.Handler) http.Handler {
	const longestFolder = 4096
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		theirs, err := url.QueryUnescape(r.Header.Get(link.PicturesHeader))
		if err != nil || len(theirs) > longestFolder {
			httpapi.Refuse(w, httpapi.Errorf(http.StatusBadRequest, "the path of the folder for pictures is invalid or too long: set GLOSS_HOME to a shorter path"))
			return
		}
		ours, held := rs.home.ReviewsDir(rs.id(r)), &heldBody{ResponseWriter: w}
		next.ServeHTTP(held, r)
		_, _ = w.Write(link.MovePictures(held.body.Bytes(), ours, theirs)) // It fails only if the caller has gone.
	})
}

// heldBody passes a response's status through, and buffers its body.
type heldBody struct {
	http.ResponseWriter
	body bytes.Buffer
}

func (h *heldBody) Write(data []byte) (int, error) { return h.body.Write(data) }
