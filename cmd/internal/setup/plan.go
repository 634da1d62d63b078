package setup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"
	"github.com/rogpeppe/go-internal/diff"

	"gloss/cmd/internal/setup/settings"
	"gloss/packaging"
)

const commandTimeout = 2 * time.Minute

// Plan is what connecting or disconnecting one agent would change.
type Plan struct {
	Agent
	// Skipped is set if the plugin needs the client's own commands, and its program is not on PATH.
	Skipped bool

	remove        bool
	writesPlugin  bool
	toRun         [][]string
	before, after []byte
}

// Plan reads the agent's settings, and changes nothing.
func (a Agent) Plan(remove bool) (Plan, error) {
	p := Plan{Agent: a, remove: remove, writesPlugin: !remove && a.UsesPlugin() && !pluginIsCurrent(a.pluginDir)}
	var err error
	if p.before, p.after, err = p.edit(); err != nil {
		return p, err
	}
	if a.commands != nil {
		current, _ := a.format.Decode(p.before) // It has just been parsed.
		if p.toRun = a.commands(current, remove); !onPath(a.Name) {
			p.Skipped, p.toRun = a.UsesPlugin() && len(p.toRun) > 0, nil
		}
	}
	return p, nil
}

// edit gives the settings as they are now, and as they should be.
func (p Plan) edit() (before, after []byte, err error) {
	if before, err = os.ReadFile(p.file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	entries, apply := p.entries, p.format.Set
	if p.remove {
		entries, apply = p.owned, p.format.Remove
	}
	after = before
	for _, entry := range entries {
		if after, err = apply(after, entry); err != nil {
			return nil, nil, fmt.Errorf("cannot edit %s (%w): correct that, and run `gloss setup` again", p.file, err)
		}
	}
	return before, after, nil
}

// Empty reports whether there is nothing to change.
func (p Plan) Empty() bool {
	return !p.writesPlugin && len(p.toRun) == 0 && bytes.Equal(p.before, p.after)
}

// String lists every change, for the user to agree to.
func (p Plan) String() string {
	var lines []string
	if p.writesPlugin {
		lines = append(lines, "Write the plugin (a skill, the MCP server, and hooks that wake the agent) to "+p.pluginDir)
	}
	for _, args := range p.toRun {
		lines = append(lines, "Run: "+p.Name+" "+strings.Join(args, " "))
	}
	if !bytes.Equal(p.before, p.after) {
		lines = append(lines, "Change "+p.file+":")
		// Only the changed lines are shown, since those around them may hold a key.
		for _, line := range strings.Split(string(diff.Diff("", p.before, "", p.after)), "\n")[3:] {
			if strings.HasPrefix(line, "+") || strings.HasPrefix(line, "-") {
				lines = append(lines, "  "+line[:1]+" "+strings.ReplaceAll(strings.TrimRight(line[1:], "\r"), "\t", "  "))
			}
		}
		if !p.remove && p.grants != "" {
			lines = append(lines, "This lets "+p.Title+" "+p.grants+".")
		}
	}
	return strings.Join(lines, "\n")
}

// Apply makes the changes. After a failure it is safe to plan and apply again.
func (p Plan) Apply(ctx context.Context) error {
	// The user may have taken a while to agree, so what is written is based on the file as it is now.
	before, planned, err := p.edit()
	if err == nil && !p.remove {
		err = os.MkdirAll(filepath.Dir(p.file), 0o700)
	}
	if err == nil && p.writesPlugin {
		err = writePlugin(p.pluginDir)
	}
	if err != nil {
		return err
	}
	for _, args := range p.toRun {
		if err := p.run(ctx, args); err != nil {
			return err
		}
	}
	current, after, err := p.edit()
	if err != nil {
		return err
	}
	// A client's command may rewrite its whole file. If it changed nothing but ours, the user's layout is put back.
	if !bytes.Equal(current, before) && settings.Equivalent(p.format, planned, after) {
		after = planned
	}
	if bytes.Equal(current, after) {
		return nil
	}
	return writeSettings(p.file, after)
}

func (p Plan) run(ctx context.Context, args []string) error {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, p.Name, args...)
	cmd.Dir, cmd.WaitDelay = filepath.Dir(p.file), time.Second // Not in a project, whose own settings the client would also change.
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("`%s %s` failed (%w): update %s or correct what it reports, and run `gloss setup` again\n%s",
			p.Name, strings.Join(args, " "), err, p.Title, bytes.TrimSpace(output))
	}
	return nil
}

// writeSettings keeps the file's mode, and a link to it, as from a repository of dotfiles.
func writeSettings(path string, content []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := renameio.WriteFile(path, content, 0o600, renameio.WithExistingPermissions()); err != nil {
		return fmt.Errorf("cannot write %s (%w): make the changes shown above by hand", path, err)
	}
	return nil
}

func pluginIsCurrent(dir string) bool {
	files, _ := packaging.Marketplace()
	for name, content := range files {
		if written, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !slices.Equal(written, content) {
			return false
		}
	}
	return true
}

func writePlugin(dir string) error {
	files, _ := packaging.Marketplace()
	err := os.RemoveAll(filepath.Join(dir, "plugin"))
	for name, content := range files {
		path := filepath.Join(dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600))
	}
	return err
}
