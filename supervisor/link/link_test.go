package link

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"testing"

	"gloss/httpapi"
)

func TestTheGreetingIsFoundAfterWhateverAShellPrints(t *testing.T) {
	sent := Greeting{Protocol: Protocol, Version: "1.2.3", Machine: "0123456789abcdef"}
	for _, banner := range []string{"", "Welcome!\r\n", "no line break", "\x1b[1m\x00\xff", "gloss-link is great\n", strings.Repeat("x", 100_000)} {
		var pipe strings.Builder
		pipe.WriteString(banner)
		if err := Greet(&pipe, sent); err != nil {
			t.Fatal(err)
		}
		reader := bufio.NewReader(strings.NewReader(pipe.String() + "rest"))
		got, err := ReadGreeting(reader)
		if rest, _ := io.ReadAll(reader); got != sent || err != nil || string(rest) != "rest" {
			t.Errorf("after %.20q: got %+v, %v, and then %q", banner, got, err, rest)
		}
	}
	if _, err := ReadGreeting(bufio.NewReader(strings.NewReader(strings.Repeat("y", 2*maxBanner)))); !errors.Is(err, ErrNoGreeting) {
		t.Errorf("endless output gave %v", err)
	}
}

func TestPicturesAreMovedWhereverAnAnswerNamesThem(t *testing.T) {
	const from, to = `/Users/é "x"/reviews/a`, "/home/<u>\u202e/reviews/b"
	answer := func(dir string) []byte {
		var text strings.Builder
		if err := httpapi.WriteJSON(&text, []any{
			dir + "/1/a.png", map[string]any{"anyKey": []string{dir + "/12/b-2.webp", dir + "/1/a.png"}},
			"see " + from + "/1/a.png", from + "/1/review.json", from + "/1/../a.png", from + "x/1/a.png",
		}); err != nil {
			t.Fatal(err)
		}
		return []byte(text.String())
	}
	moved := MovePictures(answer(from), from, to)
	if string(moved) != string(answer(to)) {
		t.Errorf("got %s", moved)
	}
	if found := FindPictures(moved, to); !slices.Equal(found, []Picture{{1, "a.png"}, {12, "b-2.webp"}}) {
		t.Errorf("found %v", found)
	}
}

func TestAFloodOfPingsCutsTheLink(t *testing.T) {
	ours, theirs := net.Pipe()
	defer Desktop(ours).Close()
	ping := []byte{0, 2, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0}
	if _, err := theirs.Write(bytes.Repeat(ping, 20_000)); err == nil {
		t.Error("the desktop took every ping, though none of its answers was read")
	}
}

func TestDataThatLooksLikePingsPasses(t *testing.T) {
	ours, theirs := net.Pipe()
	desktop, relay := Desktop(ours), Relay(theirs)
	defer desktop.Close()
	defer relay.Close()
	sent := bytes.Repeat([]byte{2}, 1<<20)
	go func() {
		if stream, err := relay.Accept(); err == nil {
			defer stream.Close()
			_ = Answer(stream, nil, nil) // A failure shows at the reader.
			_, _ = stream.Write(sent)
		}
	}()
	stream, _, err := Open[struct{}](t.Context(), desktop, Dial, "")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(stream); err != nil || !bytes.Equal(got, sent) {
		t.Errorf("got %d bytes of %d, and %v", len(got), len(sent), err)
	}
}
