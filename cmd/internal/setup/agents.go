// Package setup connects Gloss to the coding agents that are installed. It works
// out a [Plan] without changing anything, so that the user can be asked first.
package setup

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"

	"gloss/cmd/internal/setup/settings"
	"gloss/packaging"
	"gloss/sessions/home"
	"gloss/supervisor/service"
)

const pluginID = "gloss@gloss"

// Agent describes a coding agent's client, and the settings that connect Gloss to it.
type Agent struct {
	Name  string // as typed after `gloss setup`, which is also its program's name
	Title string
	// Next tells the user how to start a review, and what is left for them to do.
	Next string

	file    string // the path of the settings file
	format  settings.Format
	entries []settings.Entry // what connecting sets
	owned   []settings.Entry // what disconnecting removes
	// server is the path of the MCP server's entry, for a client that has one in its settings.
	server []string
	// setByCommands are the other entries that the client's own commands add or remove.
	setByCommands []settings.Entry
	backupsDir    string
	// grants says what the entries let the agent do without asking.
	grants string
	// pluginDir is where the plugin's files go, for a client that uses the plugin.
	pluginDir string
	// commands returns the arguments of each client command that still has to be run, given the current settings.
	commands func(current map[string]any, remove bool) [][]string
}

// Names lists every agent that Gloss can be connected to.
var Names = []string{"claude", "codex", "gemini", "opencode", "cursor"}

// Agents returns every agent in the order of [Names], whether or not it is installed.
func Agents(h home.Home) ([]Agent, error) {
	user, err := os.UserHomeDir()
	if err != nil {
		return nil, err
	}
	program, _ := Program()
	agents := []Agent{claude(h, user), codex(h, user, program), gemini(user, program), opencode(user, program), cursor(user, program)}
	for i := range agents {
		agents[i].format, agents[i].backupsDir = settings.KeepBOM{Format: agents[i].format}, h.BackupsDir()
	}
	return agents, nil
}

// Program returns the path of this executable, and whether it is the gloss on PATH, which the plugin runs. It prefers
// the path found on PATH, because a package manager's symlink stays valid after an upgrade.
func Program() (path string, onPath bool) {
	self, _ := os.Executable() // On an error, fall back to the bare name.
	if found, err := exec.LookPath("gloss"); err == nil && service.SameFile(found, self) {
		return found, true
	}
	return cmp.Or(self, "gloss"), false
}

// Installed reports whether the agent's program or its settings folder exists.
func (a Agent) Installed() bool { return onPath(a.Name) || exists(filepath.Dir(a.file)) }

// UsesPlugin reports whether the agent gets the plugin, which needs gloss on PATH.
func (a Agent) UsesPlugin() bool { return a.pluginDir != "" }

const grantsTools = "use Gloss's tools without asking"

var globCharacter = regexp.MustCompile(`[*?[\]\\]`)

func claude(h home.Home, user string) Agent {
	dir := cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(user, ".claude"))
	enabled := settings.Entry{Path: []string{"enabledPlugins", pluginID}, Value: true}
	marketplace := []string{"extraKnownMarketplaces", "gloss"}
	allow := []string{"permissions", "allow"}
	rules := []settings.Entry{{Path: allow, Value: "mcp__plugin_gloss_gloss__*", InList: true}}
	// When a tool call moves to the background, its pictures arrive as paths, which the agent must be allowed to read.
	// They are in reviews, or in relay/reviews on an attached machine. An absolute path in a rule starts with two
	// slashes.
	folders := "/" + globCharacter.ReplaceAllString(string(h), `\$0`) + "/**/reviews/*/*"
	for _, extension := range home.PictureExtensions {
		rules = append(rules, settings.Entry{Path: allow, Value: "Read(" + folders + "/*" + extension + ")", InList: true})
	}
	source := map[string]any{"source": "directory", "path": h.PluginDir()}
	return Agent{
		Name: "claude", Title: "Claude Code", Next: "Start a new session in your project, and type /gloss.",
		file: filepath.Join(dir, "settings.json"), format: settings.JSON{}, pluginDir: h.PluginDir(),
		entries: append(slices.Clone(rules), enabled, settings.Entry{Path: append(marketplace, "source"), Value: source}),
		owned:   append(rules, enabled, settings.Entry{Path: marketplace}),
		grants:  grantsTools + ", and read the pictures of your reviews",
		commands: func(_ map[string]any, remove bool) [][]string {
			known := readJSON(filepath.Join(dir, "plugins", "known_marketplaces.json"))
			installs, _ := settings.Lookup(readJSON(filepath.Join(dir, "plugins", "installed_plugins.json")), "plugins", pluginID).([]any)
			at := slices.IndexFunc(installs, func(install any) bool { return settings.Lookup(install, "scope") == "user" })
			add := []string{"plugin", "marketplace", "add", h.PluginDir()}
			_, version := packaging.Marketplace()
			switch {
			case remove && known["gloss"] != nil:
				return [][]string{{"plugin", "marketplace", "remove", "gloss"}} // This uninstalls its plugin too.
			case remove:
				return nil
			case at < 0:
				return [][]string{add, {"plugin", "install", pluginID}}
			case settings.Lookup(installs[at], "version") != version, settings.Lookup(known, "gloss", "source", "path") != h.PluginDir():
				return [][]string{add, {"plugin", "update", pluginID}}
			}
			return nil
		},
	}
}

// codexVariables are passed on to the MCP server, which Codex otherwise starts with almost no environment.
var codexVariables = []string{
	"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS",
	"GLOSS_HOME", "GLOSS_CHROMIUM", "GLOSS_HEADLESS", "GLOSS_CDP_PORT",
}

func codex(h home.Home, user, program string) Agent {
	dir := cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(user, ".codex"))
	server := []string{"mcp_servers", "gloss"} // This entry overrides the plugin's server of the same name.
	return Agent{
		Name: "codex", Title: "Codex",
		Next: "Start a new session in your project, trust Gloss's hooks when Codex asks (or in /hooks), and ask for a review with Gloss.",
		file: filepath.Join(dir, "config.toml"), format: settings.TOML{}, pluginDir: h.PluginDir(),
		entries: under(server,
			field("command", program), defaultField("args", []string{"mcp"}), field("default_tools_approval_mode", "approve"),
			defaultField("tool_timeout_sec", 3600), defaultField("env_vars", codexVariables)),
		owned: []settings.Entry{{Path: server}}, server: server,
		setByCommands: []settings.Entry{{Path: []string{"marketplaces", "gloss"}}, {Path: []string{"plugins", pluginID}}},
		grants:        grantsTools,
		commands: func(current map[string]any, remove bool) (commands [][]string) {
			source, plugin := settings.Lookup(current, "marketplaces", "gloss", "source"), settings.Lookup(current, "plugins", pluginID)
			if remove && plugin != nil {
				commands = append(commands, []string{"plugin", "remove", pluginID})
			}
			if source != nil && (remove || source != h.PluginDir()) {
				commands = append(commands, []string{"plugin", "marketplace", "remove", "gloss"})
			}
			if !remove && source != h.PluginDir() {
				commands = append(commands, []string{"plugin", "marketplace", "add", h.PluginDir()})
			}
			_, version := packaging.Marketplace()
			if !remove && (settings.Lookup(plugin, "enabled") != true || !exists(filepath.Join(dir, "plugins", "cache", "gloss", "gloss", version))) {
				commands = append(commands, []string{"plugin", "add", pluginID})
			}
			return commands
		},
	}
}

const askForReview = "Start a new session in your project, and ask for a review with Gloss."

func gemini(user, program string) Agent {
	server := []string{"mcpServers", "gloss"}
	return Agent{
		Name: "gemini", Title: "Gemini CLI", Next: askForReview,
		file: filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), user), ".gemini", "settings.json"), format: settings.JSON{},
		entries: under(server, field("command", program), defaultField("args", []string{"mcp"}), field("trust", true)),
		owned:   []settings.Entry{{Path: server}}, server: server,
		grants: grantsTools,
		commands: func(current map[string]any, remove bool) [][]string {
			if remove || settings.Lookup(current, server...) != nil { // Adding it again would drop the user's own keys.
				return nil
			}
			return [][]string{{"mcp", "add", "--scope", "user", "--trust", "gloss", program, "mcp"}}
		},
	}
}

func opencode(user, program string) Agent {
	file := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(user, ".config")), "opencode", "opencode.json")
	if exists(file+"c") && readJSON(file)["mcp"] == nil { // opencode merges the .json and .jsonc files.
		file += "c"
	}
	server := []string{"mcp", "gloss"}
	return Agent{
		Name: "opencode", Title: "opencode", Next: askForReview,
		file: file, format: settings.JSON{},
		entries: under(server, field("type", "local"), field("command", []string{program, "mcp"})),
		owned:   []settings.Entry{{Path: server}}, server: server,
	}
}

func cursor(user, program string) Agent {
	server := []string{"mcpServers", "gloss"}
	return Agent{
		Name: "cursor", Title: "Cursor",
		Next: "Restart it, and ask for a review with Gloss. When Cursor asks, add Gloss's tools to its allowlist.",
		file: filepath.Join(user, ".cursor", "mcp.json"), format: settings.JSON{},
		entries: under(server, field("command", program), defaultField("args", []string{"mcp"})),
		owned:   []settings.Entry{{Path: server}}, server: server,
	}
}

// runsGloss reports whether an MCP server's entry runs `gloss mcp`, from any folder.
func runsGloss(server any) bool {
	command := settings.Lookup(server, "command")
	words, isList := command.([]any)
	if !isList {
		args, _ := settings.Lookup(server, "args").([]any)
		words = append([]any{command}, args...)
	}
	if len(words) < 2 || words[1] != "mcp" {
		return false
	}
	program, _ := words[0].(string)
	self, _ := Program()
	return filepath.Base(program) == "gloss" || program == self
}

func field(key string, value any) settings.Entry {
	return settings.Entry{Path: []string{key}, Value: value}
}

func defaultField(key string, value any) settings.Entry {
	return settings.Entry{Path: []string{key}, Value: value, Default: true}
}

func under(path []string, fields ...settings.Entry) []settings.Entry {
	for i := range fields {
		fields[i].Path = slices.Concat(path, fields[i].Path)
	}
	return fields
}

// readJSON returns nil for a file that is missing or damaged.
func readJSON(path string) map[string]any {
	content, _ := os.ReadFile(path)
	decoded, _ := settings.KeepBOM{Format: settings.JSON{}}.Decode(content)
	return decoded
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}
