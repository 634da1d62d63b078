package review

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/steps"
)

// reviewInClear is a review's folder as an earlier release left it.
var reviewInClear = map[string]string{
	"review.json": `{"format":2,"data":{"id":"r","round":1,"phase":"reviewing","lastId":1,"base":"b","comments":[
		{"id":"c1","body":"My own words: A_TOKEN=stays","page":"http://a/?token=***","address":"http://a/?token=madeup","place":"place-1.json",
		 "steps":[{"action":"type","value":"DB_PASSWORD=madeup"}],
		 "pin":{"url":"http://a/?token=***","selector":"p","text":"DB_PASSWORD=madeup","anchor":{"v":1,"marks":[{"text":"x://me:madeup@db"}]},
		        "appearance":{"text":"x://me:madeup@db"}}}]}}`,
	"journal.jsonl": `{"base":"b","lastId":2,"comments":[{"id":"c2","body":"Two","page":"http://a/","address":"http://me:madeup@a/"}]}` + "\n",
	"place-1.json": `{"format":1,"data":{"page":"http://a/?token=madeup","inset":44,
		"steps":[{"step":{"action":"type","value":"x://me:madeup@db"},"page":"http://a/?token=madeup"},{"step":{"action":"type","value":"10115"}}]}}`,
	"drafts.json": `{"format":1,"data":[{"page":"http://a/?token=madeup","notes":[{"key":"k","body":"Half typed","pin":{"url":"http://a/?token=madeup"}}]}]}`,
}

func TestAnEarlierReleasesReviewLosesItsSecretsAndNothingElse(t *testing.T) {
	h := home.Home(t.TempDir())
	folder, endedAt := string(h.NextReview(id)), time.Now().Add(-72*time.Hour).Truncate(time.Second)
	must(t, os.MkdirAll(folder, 0o700))
	for name, content := range reviewInClear {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	must(t, os.Chtimes(folder, endedAt, endedAt), MigrateStored(h))

	for name := range reviewInClear {
		if content, _ := os.ReadFile(filepath.Join(folder, name)); strings.Contains(string(content), "madeup") || strings.Contains(string(content), `"marks"`) {
			t.Errorf("%s holds %s", name, content)
		}
	}
	stored, err := h.OpenLatestReview(id)
	must(t, err)
	comments := stored.Review.Comments
	if len(comments) != 2 || comments[0].Body != "My own words: A_TOKEN=stays" || stored.Drafts[0].Notes[0].Body != "Half typed" {
		t.Errorf("the review has %+v and %+v", comments, stored.Drafts)
	}
	wayBack, err := home.LoadPlace[steps.WayBack](stored.Folder, comments[0].Place)
	if err != nil || wayBack.Inset != 44 || !wayBack.Steps[0].Secret || wayBack.Steps[1].Step.Value != "10115" {
		t.Errorf("the way back is %+v, %v", wayBack, err)
	}
	if info, err := os.Stat(folder); err != nil || !info.ModTime().Equal(endedAt) {
		t.Errorf("its 14 days have started again: %v, %v", info, err)
	}
}

func TestTheMigrationKeepsWhatMayBeOrdinary(t *testing.T) {
	const page = "http://a/invite/3f2b8c1e-5d4a-4e7b-9c3d-2a1b0c9d8e7f?code=560001&id=4000056655665556&key=3f2b8c1e-5d4a-4e7b-9c3d-2a1b0c9d8e7f"
	h := home.Home(t.TempDir())
	folder, review := h.NextReview(id), sessions.New("r", 1)
	var wayBack steps.WayBack
	c := sessions.Comment{Body: "One", Page: page, Pin: &sessions.Pin{Target: sessions.Target{URL: page, Selector: `[href="` + page + `"]`, Text: "4000056655665556"}}}
	for _, value := range []string{"4000056655665556", "Signature: required", "Ring bearer pillow", "MAP_KEY=left"} {
		c.Steps = append(c.Steps, sessions.Step{Action: "type", Value: value})
		taken := steps.Taken{Page: page}
		taken.Step.Value = value
		wayBack.Steps = append(wayBack.Steps, taken)
	}
	must(t, review.Add(c), folder.Save(review), folder.ReplacePlace("place-1.json", wayBack), folder.SaveDrafts([]home.TabDraft{{Page: page}}))
	path := filepath.Join(string(folder), "review.json")
	current, err := os.ReadFile(path)
	must(t, err, os.WriteFile(path, []byte(strings.Replace(string(current), `"revision":1`, `"revision":0`, 1)), 0o600))
	contents := func() (all string) {
		for _, name := range []string{"review.json", "place-1.json", "drafts.json"} {
			content, err := os.ReadFile(filepath.Join(string(folder), name))
			must(t, err)
			kept, _, _ := strings.Cut(string(content), `"base":`) // Only the base and the revision follow.
			all += kept + "\n"
		}
		return all
	}
	before := contents()
	must(t, MigrateStored(h))
	if after := contents(); after != before {
		t.Errorf("the files were\n%sand are\n%s", before, after)
	}
}
