package main

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"gloss/cmd/internal/harness"
)

// tool is Gloss or an alternative, set up with nothing running.
type tool struct {
	program []string
	status  []string
	hasBar  bool
	env     []string
	envFor  func(dir string) []string // extra variables that select the session
	daemons func() []int
}

const (
	gloss        = "Gloss"
	baseline     = "baseline"
	agentBrowser = "agent-browser"
)

func (b *bench) tool(name string) tool {
	world := b.world()
	// All get the same few variables: NODE_EXTRA_CA_CERTS alone would slow every start of Node.
	env := []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + world.Root, "TMPDIR=" + world.Root, "DISPLAY=" + b.display.Display,
		"GLOSS_HOME=" + world.Home, "GLOSS_CHROMIUM=" + world.Chromium,
	}
	switch name {
	case gloss:
		return tool{program: []string{harness.Binary(b.t)}, status: []string{"status"}, hasBar: true, env: env,
			daemons: func() []int { return []int{world.SupervisorPID()} }}
	case baseline:
		return tool{program: []string{"node", filepath.Join(b.installRivals(), "baseline.mjs")}, status: []string{"status"}, hasBar: true, env: env,
			daemons: func() []int { return b.readPIDs(filepath.Join(world.Home, "*.json")) }}
	}
	env = append(env, "AGENT_BROWSER_HEADED=1", "AGENT_BROWSER_EXECUTABLE_PATH="+world.Chromium,
		"AGENT_BROWSER_NO_VERSION_CHECK=1") // The check would go to the network.
	return tool{program: []string{b.nativeAgentBrowser()}, status: []string{"get", "url"}, env: env,
		envFor:  func(dir string) []string { return []string{"AGENT_BROWSER_SESSION=" + filepath.Base(dir)} },
		daemons: func() []int { return b.readPIDs(filepath.Join(world.Root, ".agent-browser", "*.pid")) }}
}

// run runs one of the tool's commands, and returns how many milliseconds it took.
func (tool tool) run(t harness.T, dir string, args ...string) float64 {
	cmd := exec.Command(tool.program[0], slices.Concat(tool.program[1:], args)...)
	cmd.Dir, cmd.Env = dir, tool.env
	if tool.envFor != nil {
		cmd.Env = slices.Concat(cmd.Env, tool.envFor(dir))
	}
	return timed(t, cmd)
}

func timed(t harness.T, cmd *exec.Cmd) float64 {
	started := time.Now()
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return ms(time.Since(started))
}

// readPIDs reads files that hold a pid, bare or as a key of an object.
func (b *bench) readPIDs(pattern string) (pids []int) {
	paths, err := filepath.Glob(pattern)
	harness.Must(b.t, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		harness.Must(b.t, err)
		var file struct{ PID int }
		if file.PID, err = strconv.Atoi(strings.TrimSpace(string(text))); err != nil {
			harness.Must(b.t, json.Unmarshal(text, &file))
		}
		pids = append(pids, file.PID)
	}
	if len(pids) == 0 {
		b.t.Fatalf("nothing matches %s", pattern)
	}
	return pids
}

//go:embed rivals/baseline.mjs rivals/package.json
var rivals embed.FS

// installRivals installs the alternatives from npm into the user's cache, once, and returns their folder.
func (b *bench) installRivals() string {
	cache, err := os.UserCacheDir()
	harness.Must(b.t, err)
	dir := filepath.Join(cache, "gloss-bench")
	harness.Must(b.t, os.MkdirAll(dir, 0o700))
	copyOut := func(name string) []byte {
		text, err := rivals.ReadFile("rivals/" + name)
		harness.Must(b.t, err)
		harness.Must(b.t, os.WriteFile(filepath.Join(dir, name), text, 0o600))
		return text
	}
	copyOut("baseline.mjs")
	wanted, record := copyOut("package.json"), filepath.Join(dir, "installed")
	if installed, _ := os.ReadFile(record); !bytes.Equal(installed, wanted) {
		b.t.Logf("Installing the alternatives in %s…", dir)
		npm := exec.Command("npm", "install", "--no-audit", "--no-fund", "--ignore-scripts")
		npm.Dir = dir
		timed(b.t, npm)
		harness.Must(b.t, os.WriteFile(record, wanted, 0o600))
	}
	return dir
}

// nativeAgentBrowser returns the path of the native binary. The launcher in npm's bin would add Node's startup time.
func (b *bench) nativeAgentBrowser() string {
	name := fmt.Sprintf("agent-browser-%s-%s", runtime.GOOS, strings.Replace(runtime.GOARCH, "amd64", "x64", 1))
	path := filepath.Join(b.installRivals(), "node_modules", "agent-browser", "bin", name)
	harness.Must(b.t, os.Chmod(path, 0o700))
	return path
}
