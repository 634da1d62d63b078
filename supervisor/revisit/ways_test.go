package revisit

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gloss/bar"
	"gloss/browser/recording"
	"gloss/sessions"
	"gloss/supervisor/steps"
)

// targetAfter is a comment written after a story, with one second to each word.
// "/path" is a checkpoint, "+" one without a navigation, "…" a long pause, and any other word a click.
func targetAfter(story string) target {
	t := target{trail: &trail{}, recorder: &recording.Recorder{}}
	at := int64(0)
	for word := range strings.FieldsSeq(story) {
		at += 1000
		switch {
		case word == "…":
			at += 60_000
		case word == "+":
			t.trail.clip.Checkpoints = append(t.trail.clip.Checkpoints, &recording.Checkpoint{URL: t.wayBack.Page, At: at, Midway: true})
		case word[0] == '/':
			t.trail.clip.Checkpoints = append(t.trail.clip.Checkpoints, &recording.Checkpoint{URL: word, At: at})
			t.wayBack.Page, t.wayBack.Steps = word, nil
		default:
			step := steps.Taken{StepRequest: bar.StepRequest{Step: sessions.Step{Text: word}, At: at}, Page: t.wayBack.Page}
			t.trail.steps, t.wayBack.Steps = append(t.trail.steps, step), append(t.wayBack.Steps, step)
		}
	}
	return t
}

func describeWays(ways []way) (all []string) {
	for _, w := range ways {
		words := []string{w.page}
		for _, step := range w.steps {
			words = append(words, step.Step.Text)
		}
		all = append(all, strings.Join(words, " "))
	}
	return all
}

func TestWhereAWayBackMayStart(t *testing.T) {
	for story, want := range map[string][]string{
		"/orders Menu":                       {"/orders Menu"},
		"/orders Row /edit Save /orders":     {"/orders", "/edit Save", "/orders Row Save"},
		"/a 1 /b 2 /c 3 /d":                  {"/d", "/c 3", "/b 2 3", "/a 1 2 3"},
		"/login Enter /redirect /home":       {"/home", "/login Enter"},
		"/orders Row … /opened-by-the-agent": {"/opened-by-the-agent"},
		"/wizard Next … + Next":              {"/wizard Next", "/wizard Next Next"},

		"/game" + strings.Repeat(" Fire", steps.MaxHistory): nil,
	} {
		if got := describeWays(targetAfter(story).recordedWays()); !slices.Equal(got, want) {
			t.Errorf("after %s: %q, not %q", story, got, want)
		}
	}
}

func TestWithoutItsRecordingACommentHasItsStoredSteps(t *testing.T) {
	target := targetAfter("/orders Row /edit Tab")
	target.trail = nil
	ways := target.ways()
	got := fmt.Sprint(describeWays(ways), ways[0].start == nil, ways[1].hurried, ways[2].omitsSteps)
	if want := "[/edit Tab /edit Tab /edit] true true true"; got != want {
		t.Errorf("got %s, not %s", got, want)
	}
}
