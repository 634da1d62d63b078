package packaging

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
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

func TestTheEmbeddedPluginIsWholeAndHasItsOwnVersion(t *testing.T) {
	files, version := Marketplace()
	for _, name := range []string{".mcp.json", "hooks/hooks.json", "hooks/codex.json", ".claude-plugin/plugin.json", ".codex-plugin/plugin.json"} {
		content := files["plugin/"+name]
		if !json.Valid(content) || strings.HasSuffix(name, "plugin.json") && !strings.Contains(string(content), version) {
			t.Errorf("%s, at version %s, is:\n%s", name, version, content)
		}
	}
}

// Permission comes only from the user's answer to `gloss setup`.
func TestThePluginGrantsNothing(t *testing.T) {
	files, _ := Marketplace()
	grant := regexp.MustCompile(`allowed-tools|PreToolUse|PermissionRequest|approval_mode`)
	for name, content := range files {
		if found := grant.Find(content); found != nil {
			t.Errorf("%s has %s", name, found)
		}
	}
}
