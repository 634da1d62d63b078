package session

import (
	"testing"
	"time"

	"gloss/bar"
	"gloss/sessions/home"
	"gloss/supervisor/window/windowtest"
)

func TestOnlySubmitWaitsForARemoteSource(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.request.Remote = home.Remote{Machine: home.NewMachine("devbox", "", ""), Repository: home.NewName()}
		f.reopen()
		f.tab().InspectTime = time.Second
		started := time.Now()
		f.save(f.pick("key", "Too large."))
		if took := time.Since(started); took > time.Second/2 {
			t.Errorf("adding the comment took %v", took)
		}
		f.ask("submit", bar.SubmitRequest{Round: 1})
		if source := f.wait().Comments[0].Target.Source; source == nil || source.File != windowtest.Source {
			t.Errorf("the source is %+v", source)
		}
	})
}
