package machines_test

import (
	"errors"
	"net/http"
	"os"
	"strings"
	"testing"

	"gloss/bar"
	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/client"
	"gloss/supervisor/link"
)

func TestAVerdictIsDeliveredOnlyByTheSecondCall(t *testing.T) {
	d := newDesktop(t)
	far := d.caller("devbox")
	endpoint := link.SessionPath(far.open("/app")) + link.VerdictEndpoint
	d.submit("one")

	var verdict *sessions.Verdict
	must(t, far.post(endpoint, link.VerdictRequest{}, &verdict))
	if verdict == nil {
		t.Fatal("looking gave no verdict")
	}
	must(t, d.ask("takeBack", bar.Nothing{}))
	must(t, far.post(endpoint, link.VerdictRequest{Deliver: true}, &verdict))
	if verdict != nil {
		t.Errorf("a round that was taken back was delivered: %+v", verdict)
	}
}

func TestOnlyTheVerdictThatWasDeliveredIsRepeated(t *testing.T) {
	d := newDesktop(t)
	far := d.caller("devbox")
	endpoint := link.SessionPath(far.open("/app")) + link.VerdictEndpoint
	d.submit("one")
	var given sessions.Verdict
	must(t, far.post(endpoint, link.VerdictRequest{Deliver: true}, &given))
	d.closeWindow()

	for handover, status := range map[home.Handover]int{
		{ReviewID: given.ReviewID, Round: 1}: 0,
		{ReviewID: given.ReviewID, Round: 2}: http.StatusGone,
		{ReviewID: "another", Round: 1}:      http.StatusGone,
		{}:                                   http.StatusGone,
	} {
		if err := far.post(endpoint, link.VerdictRequest{Handover: handover}, nil); httpapi.Status(err) != status {
			t.Errorf("with %+v: got %v, want status %d", handover, err, status)
		}
	}
}

func TestAnUnprintedVerdictSurvivesALostLinkAndAClosedWindow(t *testing.T) {
	app, d := project(t), newDesktop(t)
	cut := d.attach(app.Home)
	_, err := app.Open(t.Context(), client.Destination{URL: page}, client.OpenOptions{})
	must(t, err)
	d.submit("one")
	lost, err := app.Wait(t.Context(), client.Forever)
	must(t, err)
	lost.Release()
	cut()
	d.closeWindow()

	if _, err := app.Wait(t.Context(), 0); !errors.Is(err, client.ErrPending) || !strings.Contains(err.Error(), "gloss attach") {
		t.Errorf("with the link down, a wait with no time gave %v", err)
	}
	if _, err := app.Status(t.Context()); !errors.Is(err, link.ErrDown) {
		t.Errorf("with the link down, status gave %v", err)
	}
	if _, err := os.Stat(app.Home.StatePath(app.Who.ID())); err == nil {
		t.Error("the state file names a port that is closed")
	}
	d.attach(app.Home)
	again, err := app.Wait(t.Context(), client.Forever)
	must(t, err)
	if comments := again.Verdict.Comments; len(comments) != 1 || comments[0].Body != "one" {
		t.Errorf("the verdict has %+v", comments)
	}
	must(t, again.Confirm())
	if _, err := app.Wait(t.Context(), client.Forever); !errors.Is(err, client.ErrNoSession) {
		t.Errorf("once it was printed, a wait gave %v", err)
	}
}

func TestASessionEndsWhenItsRemoteDirectoryIsDeleted(t *testing.T) {
	app, d := project(t), newDesktop(t)
	d.attach(app.Home)
	_, err := app.Open(t.Context(), client.Destination{URL: page}, client.OpenOptions{})
	must(t, err, os.Remove(app.Who.Dir))
	if _, err := app.Wait(t.Context(), client.Forever); err == nil || !strings.Contains(err.Error(), "session") {
		t.Errorf("the wait gave %v", err)
	}
}
