package home

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gloss/sessions"
)

var app = Identity{Dir: "/home/u/app"}

// withRound gives a home a review whose first round is submitted and not delivered.
func withRound(t *testing.T, h Home, who Identity) (Folder, *sessions.Review) {
	folder, review := h.NextReview(who.ID()), sessions.New(NewName(), 0)
	must(t, review.Add(sessions.Comment{Body: "one"}), review.Submit("http://localhost/", nil, 0), folder.Save(review))
	return folder, review
}

func collectPendingVerdict(t *testing.T, h Home) (sessions.Verdict, bool) {
	claim, ok := h.ClaimPendingVerdict(t.Context(), app.ID())
	if !ok {
		return sessions.Verdict{}, false
	}
	equal(t, "confirming", claim.Confirm(), nil)
	return claim.Verdict, true
}

func age(t *testing.T, path string, by time.Duration) {
	must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-by)))
}

func TestOnlyAServingSupervisorIsFound(t *testing.T) {
	h := Home(t.TempDir())
	found := func() bool { _, ok := h.Supervisor(); return ok }
	must(t, writeJSON(h.supervisorPath(), SupervisorFile{PID: os.Getpid()}))
	equal(t, "a dead one's file", found(), false)

	lock, err := h.TryLock()
	must(t, err)
	equal(t, "one that is starting", found(), false)
	second, err := h.TryLock()
	equal(t, "a second lock", []any{second, err}, []any{(*Lock)(nil), nil})

	must(t, lock.Serve(SupervisorFile{Port: 7}))
	equal(t, "one that is serving", found(), true)
	must(t, lock.Release())
	equal(t, "one that has died", found(), false)
}

func TestAPendingVerdictIsCollectedOnceWithinTheHour(t *testing.T) {
	h := Home(t.TempDir())
	folder, review := withRound(t, h, app)
	must(t, h.SavePendingVerdict(app.ID(), review.Verdict(string(folder))))

	age(t, h.pendingVerdictPath(app.ID()), GracePeriod+time.Minute)
	_, collected := collectPendingVerdict(t, h)
	equal(t, "collected after the hour", collected, false)

	age(t, h.pendingVerdictPath(app.ID()), GracePeriod-time.Minute)
	var count atomic.Int32
	var waiters sync.WaitGroup
	for range 8 {
		waiters.Go(func() {
			if verdict, ok := collectPendingVerdict(t, h); ok {
				equal(t, "verdict", verdict, review.Verdict(string(folder)))
				count.Add(1)
			}
		})
	}
	waiters.Wait()
	equal(t, "times collected", count.Load(), 1)
	after, err := folder.Read()
	must(t, err)
	equal(t, "leftovers once collected", after.Leftovers(), nil)
}

func TestAPendingVerdictCannotClaimApproval(t *testing.T) {
	h := Home(t.TempDir())
	_, review := withRound(t, h, app)
	must(t, h.SavePendingVerdict(app.ID(), sessions.Verdict{ReviewID: review.ID, Approved: true}))
	verdict, _ := collectPendingVerdict(t, h)
	equal(t, "approved", verdict.Approved, false)
}

func TestAnUnreadableReviewIsSetAsideUnchanged(t *testing.T) {
	for content, reason := range map[string]string{
		"":                        "is damaged",
		`{"format":1,"data":{"id`: "is damaged",
		`{"format":1}`:            "is damaged",
		`{"format":1,"data":{"id":"r","round":1,"phase":"approved"}}`: "is damaged",
		`{"data":{"round":"two"},"format":3}`:                         "is from a newer Gloss",
	} {
		h := Home(t.TempDir())
		withRound(t, h, app)
		folder, _ := withRound(t, h, app)
		must(t, folder.WriteFile("a.png", []byte("png")), os.WriteFile(folder.reviewPath(), []byte(content), fileMode))

		_, err := h.OpenLatestReview(app.ID())
		equal(t, "set aside", WasSetAside(err), true)
		must(t, h.Prune(time.Now().Add(Retention/2)))
		aside, _ := filepath.Glob(h.path("set-aside", "*", "*"))
		equal(t, "folders set aside", len(aside), 1)
		kept, err := os.ReadFile(Folder(aside[0]).reviewPath())
		equal(t, "what is kept", []any{string(kept), err, Folder(aside[0]).HasPicture("a.png")}, []any{content, nil, true})
		if notices := strings.Join(h.TakeNotices(app.ID()), "\n"); !strings.Contains(notices, reason) || !strings.Contains(notices, aside[0]) {
			t.Errorf("for %q the notices are %q", content, notices)
		}
		equal(t, "notices told twice", h.TakeNotices(app.ID()), nil)
		stored, err := h.OpenLatestReview(app.ID())
		must(t, err)
		equal(t, "leftovers of the review before", stored.Review.Leftovers(), nil)
	}
}

func TestPruneAndForgetSpareARunningReview(t *testing.T) {
	h, ended := Home(t.TempDir()), Identity{Dir: "/ended"}
	old, _ := withRound(t, h, app)
	running, _ := withRound(t, h, app)
	recent, _ := withRound(t, h, ended)
	must(t, h.Prepare(), h.SaveRecord(SessionRecord{Identity: app}), h.SaveRecord(SessionRecord{Identity: ended}), os.WriteFile(h.LogPath("gone"), nil, fileMode))
	for _, path := range []string{string(old), string(running), string(recent), h.LogPath("gone")} {
		age(t, path, Retention+time.Hour)
	}
	day := (24 * time.Hour).Milliseconds()
	must(t, h.EndSession(ended.ID()), save(h.loginsPath(app.RepositoryID()), Logins{Hosts: map[string]Login{
		"unused": {UsedAt: time.Now().UnixMilli() - 15*day}, "used": {UsedAt: time.Now().UnixMilli() - 13*day},
	}}))
	there := func() []bool {
		return []bool{exists(string(old)), exists(string(running)), exists(string(recent)), exists(h.LogPath("gone")), h.KeepsLogins(app.Repository())}
	}

	must(t, h.Prune(time.Now()))
	equal(t, "after pruning", there(), []bool{false, true, true, false, true})
	logins, err := os.ReadFile(h.loginsPath(app.RepositoryID()))
	equal(t, "logins", []any{strings.Contains(string(logins), `"used"`), strings.Contains(string(logins), `"unused"`), err}, []any{true, false, nil})

	count, err := h.ForgetAll()
	equal(t, "forgotten", []any{count, err}, []any{1, nil})
	equal(t, "after forgetting", there(), []bool{false, true, false, false, false})
}

func TestPictureNamesStayInTheirFolder(t *testing.T) {
	h := Home(t.TempDir())
	folder, _ := withRound(t, h, app)
	must(t, os.WriteFile(h.path("outside.png"), []byte("x"), fileMode))
	for _, name := range []string{"../../../outside.png", h.path("outside.png"), "review.json", ""} {
		_, err := folder.ReadFile(name)
		equal(t, "reading "+name, []bool{os.IsNotExist(err), folder.HasPicture(name)}, []bool{true, false})
		must(t, folder.RemoveFile(name))
	}
	equal(t, "what is left", []bool{exists(h.path("outside.png")), exists(folder.reviewPath())}, []bool{true, true})
}
