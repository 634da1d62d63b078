package recording

import "testing"

func TestWhichCheckpointsAreInterchangeable(t *testing.T) {
	filled := make(chan struct{})
	close(filled)
	plain := &Checkpoint{URL: site, filled: filled}
	for name, c := range map[string]struct {
		other Checkpoint
		want  bool
	}{
		"a later time":          {Checkpoint{At: 1000}, true},
		"a null history state":  {Checkpoint{state: []byte("null")}, true},
		"another history state": {Checkpoint{state: []byte(`{"tab":2}`)}, false},
		"storage that it lacks": {Checkpoint{lacks: []string{"the app's private files"}}, false},
	} {
		c.other.URL, c.other.filled = site, filled
		if got := plain.IsInterchangeable(&c.other); got != c.want {
			t.Errorf("with %s: %v, not %v", name, got, c.want)
		}
	}
}
