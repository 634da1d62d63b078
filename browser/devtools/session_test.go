package devtools

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"testing"
)

func TestACallToASessionThatTheBrowserHasDroppedIsErrGone(t *testing.T) {
	ours, browsers := net.Pipe()
	defer browsers.Close()
	go func() {
		var call struct{ ID int }
		if text, err := bufio.NewReader(browsers).ReadBytes(0); err == nil && json.Unmarshal(text[:len(text)-1], &call) == nil {
			fmt.Fprintf(browsers, `{"id":%d,"error":{"code":-32001,"message":"Session with given id not found."}}%c`, call.ID, 0)
		}
	}()
	tab := Connect(ours, ours).Browser().Child("closed")
	if err := tab.Call(t.Context(), Raw{Method: "Page.captureScreenshot"}, nil); !errors.Is(err, ErrGone) {
		t.Errorf("got %v, want ErrGone", err)
	}
}
