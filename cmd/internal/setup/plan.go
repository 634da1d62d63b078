package setup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"gloss/cmd/internal/setup/settings"
	"gloss/packaging"
)

const commandTimeout = 2 * time.Minute

// Plan is what connecting or disconnecting one agent would change.
type Plan struct {
	Agent
	// Skipped is set if the plugin needs the client's own commands, and the client's program is not on PATH.
	Skipped bool

	remove       bool
	writesPlugin bool
	toRun        [][]string
	edit         edit
	backup       string // where the settings are copied first
}

// edit is a change to a settings file.
type edit struct {
	before, after []byte
	// changes describes each entry that is set or removed. It omits the user's values, which may be secret.
	changes []string
}

// Plan reads the agent's settings, and changes nothing.
func (a Agent) Plan(remove bool) (Plan, error) {
	p := Plan{Agent: a, remove: remove, writesPlugin: !remove && a.UsesPlugin() && !pluginIsCurrent(a.pluginDir)}
	var err error
	if p.edit, err = p.readAndEdit(); err != nil {
		return p, err
	}
	if a.commands != nil {
		current, _ := a.format.Decode(p.edit.before) // It has just been parsed.
		if p.toRun = a.commands(current, remove); !onPath(a.Name) {
			p.Skipped, p.toRun = a.UsesPlugin() && len(p.toRun) > 0, nil
		}
	}
	if p.changesSettings() && isReadOnly(a.file) {
		return p, fmt.Errorf("%s is not writable: make it writable, and %s", a.file, p.Retry())
	}
	for n := 1; p.backup == "" || exists(p.backup); n++ {
		p.backup = filepath.Join(a.backupsDir, fmt.Sprintf("%s-%d-%s", a.Name, n, filepath.Base(a.file)))
	}
	return p, nil
}

// Retry tells the user which command to repeat.
func (p Plan) Retry() string {
	if p.remove {
		return "run `gloss setup " + p.Name + " --remove` again"
	}
	return "run `gloss setup " + p.Name + "` again"
}

// readAndEdit reads the settings file and computes the edit, without writing it.
func (p Plan) readAndEdit() (edit, error) {
	before, err := os.ReadFile(p.file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return edit{}, err
	}
	current, _ := p.format.Decode(before) // Set and Remove report a file that cannot be parsed.
	entries, apply, sign := p.entries, p.format.Set, "+ "
	if p.remove {
		entries, apply, sign = p.owned, p.format.Remove, "- "
	}
	if server := settings.Lookup(current, p.server...); p.server != nil && server != nil {
		if !runsGloss(server) {
			return edit{}, fmt.Errorf("%s in %s does not run `gloss mcp`, so it was left alone: rename or delete that entry, and %s",
				strings.Join(p.server, "."), p.file, p.Retry())
		}
		if !p.remove && settings.Lookup(server, "enabled") == false {
			entries = slices.Concat(entries, under(p.server, field("enabled", true)))
		}
	}
	result := edit{before: before, after: before}
	for _, entry := range entries {
		after, err := apply(result.after, entry)
		if err != nil {
			return edit{}, fmt.Errorf("cannot edit %s (%w): correct that, and %s", p.file, err, p.Retry())
		}
		if settings.Equivalent(p.format, result.after, after) {
			continue
		}
		change := sign + entry.String()
		if object, ok := settings.Lookup(current, entry.Path...).(map[string]any); ok && p.remove {
			change += ", with its " + strings.Join(slices.Sorted(maps.Keys(object)), ", ")
		}
		result.after, result.changes = after, append(result.changes, change)
	}
	return result, nil
}

func (p Plan) changesSettings() bool { return len(p.toRun) > 0 || len(p.edit.changes) > 0 }

// Empty reports whether there is nothing to change.
func (p Plan) Empty() bool { return !p.writesPlugin && !p.changesSettings() }

// String lists every change, for the user to agree to.
func (p Plan) String() string {
	var lines []string
	if p.writesPlugin {
		lines = append(lines, "Write the plugin (a skill, the MCP server, and hooks that wake the agent) to "+p.pluginDir)
	}
	if p.changesSettings() && len(p.edit.before) > 0 {
		lines = append(lines, "Back up "+p.file+" to "+p.backup)
	}
	for _, args := range p.toRun {
		lines = append(lines, "Run: "+p.Name+" "+strings.Join(args, " "))
	}
	if len(p.edit.changes) > 0 {
		lines = append(lines, "Change "+p.file+":\n  "+strings.Join(p.edit.changes, "\n  "))
		if !p.remove && p.grants != "" {
			lines = append(lines, "This lets "+p.Title+" "+p.grants+".")
		}
	}
	return strings.Join(lines, "\n")
}

// Apply makes the changes, and returns a warning if the client's commands changed more than was shown. After a failure
// it is safe to plan and apply again.
func (p Plan) Apply(ctx context.Context) (warning string, err error) {
	// The user may have taken a while to agree, so what is written is based on the file as it is now.
	planned, err := p.readAndEdit()
	if err == nil && !p.remove {
		err = os.MkdirAll(filepath.Dir(p.file), 0o700)
	}
	if err == nil && p.writesPlugin {
		err = writePlugin(p.pluginDir)
	}
	if err != nil || !p.changesSettings() {
		return "", err
	}
	if len(planned.before) == 0 {
		_, err = p.change(ctx, planned.after)
		return "", err
	}
	if err := errors.Join(os.MkdirAll(p.backupsDir, 0o700), os.WriteFile(p.backup, planned.before, 0o600)); err != nil {
		return "", fmt.Errorf("cannot back up %s (%w): correct that, and %s", p.file, err, p.Retry())
	}
	result, err := p.change(ctx, planned.after)
	if err != nil {
		if p.write(planned.before) != nil {
			err = fmt.Errorf("%w\n%s could not be restored: copy it from %s", err, p.file, p.backup)
		}
		return "", err
	}
	if !slices.Equal(p.words(result), p.words(planned.after)) {
		warning = fmt.Sprintf("%s changed more of %s than was shown: compare it with the backup, %s", p.Name, p.file, p.backup)
	}
	return warning, nil
}

// change runs the client's commands, makes the edits that they left undone, and returns the resulting file.
func (p Plan) change(ctx context.Context, planned []byte) ([]byte, error) {
	for _, args := range p.toRun {
		if err := p.run(ctx, args); err != nil {
			return nil, err
		}
	}
	rest, err := p.readAndEdit()
	if err != nil {
		return nil, err
	}
	// A client's command may reformat the whole file. If it changed only our entries, restore the user's formatting.
	if settings.Equivalent(p.format, planned, rest.after) {
		rest.after = planned
	}
	return rest.after, p.write(rest.after)
}

// words splits a file into words for comparison. It keeps comments, and drops whitespace and the entries that the
// client's commands are expected to change.
func (p Plan) words(content []byte) []string {
	for _, entry := range slices.Concat(p.setByCommands, p.owned) {
		if without, err := p.format.Remove(content, entry); err == nil {
			content = without
		}
	}
	return strings.Fields(string(content))
}

func (p Plan) run(ctx context.Context, args []string) error {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, p.Name, args...)
	cmd.Dir, cmd.WaitDelay = filepath.Dir(p.file), time.Second // In a project, the client would change that project's settings too.
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("`%s %s` failed (%w): update %s or correct what it reports, and %s\n%s",
			p.Name, strings.Join(args, " "), err, p.Title, p.Retry(), bytes.TrimSpace(output))
	}
	return nil
}

// write changes the settings in place, which keeps the file's mode, its owner and every link to it.
func (p Plan) write(content []byte) error {
	if current, _ := os.ReadFile(p.file); bytes.Equal(current, content) {
		return nil
	}
	if err := os.WriteFile(p.file, content, 0o600); err != nil {
		return fmt.Errorf("cannot write %s (%w): make the changes shown above by hand", p.file, err)
	}
	return nil
}

// isReadOnly also checks the mode, since root may write to any file.
func isReadOnly(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.Mode()&0o222 == 0 || unix.Access(path, unix.W_OK) != nil)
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
