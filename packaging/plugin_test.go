package packaging

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func readManifest(t *testing.T, path string, into any) {
	t.Helper()
	content, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(content, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheMarketplaceLeadsToTheGlossCommand(t *testing.T) {
	var marketplace struct {
		Name    string
		Plugins []struct{ Name, Source string }
	}
	readManifest(t, "../.claude-plugin/marketplace.json", &marketplace)
	if len(marketplace.Plugins) != 1 || marketplace.Plugins[0].Name+"@"+marketplace.Name != "gloss@gloss" {
		t.Fatalf("`/plugin install gloss@gloss` would not find its plugin in %+v", marketplace)
	}
	folder := filepath.Join("..", marketplace.Plugins[0].Source)

	// Claude Code updates an installed plugin only when its version changes.
	var plugin struct{ Name, Version string }
	readManifest(t, filepath.Join(folder, ".claude-plugin/plugin.json"), &plugin)
	if plugin.Name != "gloss" || plugin.Version != Release() {
		t.Errorf("plugin.json has %+v, want gloss at %s", plugin, Release())
	}

	// A plugin's skill answers to a bare /gloss only if it states that name.
	skill, err := os.ReadFile(filepath.Join(folder, "skills/gloss/SKILL.md"))
	if err != nil || !strings.HasPrefix(string(skill), "---\nname: gloss\n") {
		t.Errorf("the skill starts %.30q (%v), want its name", skill, err)
	}
}

func TestTheSkillAndTheManualGiveTheSameRules(t *testing.T) {
	rules := func(path string) []string {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return regexp.MustCompile(`"(Bash|Read)\([^"]+\)"`).FindAllString(string(content), -1)
	}
	if skill, manual := rules("plugin/skills/gloss/SKILL.md"), rules("../docs/agents.md"); len(skill) == 0 || !slices.Equal(skill, manual) {
		t.Errorf("the skill has %v\nand the manual %v", skill, manual)
	}
}
