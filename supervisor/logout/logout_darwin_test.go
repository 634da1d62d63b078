package logout

import (
	"bufio"
	"context"
	"crypto/rand"
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"
)

func TestANotificationArrivesAsALineWhileTheToolRuns(t *testing.T) {
	name, heard := "gloss.test."+rand.Text(), ""
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	go func() {
		for ctx.Err() == nil { // A notification posted before the tool listens is lost.
			_ = exec.CommandContext(ctx, "/usr/bin/notifyutil", "-p", name).Run()
		}
	}()
	err := listen(ctx, []string{name + ".other", name}, func(lines io.Reader) {
		heard, _ = bufio.NewReader(lines).ReadString('\n')
		cancel()
	})
	if first, _, _ := strings.Cut(strings.TrimSpace(heard), " "); first != name || err != nil {
		t.Errorf("heard %q (%v), want %s", heard, err, name)
	}
}
