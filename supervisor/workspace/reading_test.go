package workspace

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestABlockedReadIsWaitedForOnceAndNotRepeated(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		answers, reads := make(chan string, 1), 0
		r := cachedRead[string]{timeout: stalledAfter, read: func() string { reads++; return <-answers }}
		want := func(value string, waited time.Duration, stalled bool) {
			t.Helper()
			start := time.Now()
			if got, known := r.get(); got != value || known != (value != "") || time.Since(start) != waited || r.stalled() != stalled {
				t.Errorf("got %q after %s, stalled %t; want %q after %s", got, time.Since(start), r.stalled(), value, waited)
			}
		}
		want("", stalledAfter, true)
		want("", 0, true)
		answers <- "main"
		synctest.Wait()
		want("main", stalledAfter, true)
		answers <- "late"
		synctest.Wait()
		answers <- "fix"
		want("fix", 0, false)
		if reads != 3 {
			t.Errorf("it read %d times, want 3", reads)
		}
	})
}
