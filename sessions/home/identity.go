package home

import (
	"crypto/sha1"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

// Identity says which session is meant: there is one for each directory and name.
type Identity struct {
	Dir  string `json:"cwd"` // with symbolic links resolved, and in the letter case stored on disk
	Name string `json:"name"`
	// Remote is set, on the desktop, for a session of another machine.
	Remote Remote `json:"remote,omitzero"`
}

// ErrNoDirectory is wrapped by the error for a directory that does not exist.
var ErrNoDirectory = errors.New("cannot find the session's directory")

// Identify resolves dir, where "" is the working directory.
func Identify(dir, name string) (Identity, error) {
	resolved, err := filepath.Abs(dir)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	if err != nil {
		return Identity{}, fmt.Errorf("%w (%w): change to one that exists, or name it with --dir", ErrNoDirectory, err)
	}
	if info, err := os.Stat(resolved); err != nil || !info.IsDir() {
		return Identity{}, fmt.Errorf("%s is not a directory: give --dir the project's folder", resolved)
	}
	if !utf8.ValidString(resolved + name) { // JSON can only hold valid UTF-8.
		return Identity{}, fmt.Errorf("%q is not valid UTF-8: rename it", strings.TrimSpace(resolved+" "+name))
	}
	return Identity{Dir: storedSpelling(resolved), Name: name}, nil
}

// IdentifyFormer returns the identity that dir had before it was renamed or deleted. It resolves symbolic links in the
// part of the path that still exists.
func IdentifyFormer(dir, name string) (Identity, error) {
	path, err := filepath.Abs(dir)
	if err != nil {
		return Identity{}, err
	}
	for left, gone := path, ""; left != filepath.Dir(left); {
		left, gone = filepath.Dir(left), filepath.Join(filepath.Base(left), gone)
		if resolved, err := filepath.EvalSymlinks(left); err == nil {
			return Identity{Dir: filepath.Join(storedSpelling(resolved), gone), Name: name}, nil
		}
	}
	return Identity{Dir: path, Name: name}, nil
}

// ID names the session's files. Other programs compute it too, so it must never change.
func (i Identity) ID() string {
	id := digest(i.Dir + "\x00" + i.Name)
	if i.IsRemote() {
		return i.Remote.ID(id)
	}
	return id
}

// WithParents returns the identity, followed by an identity with the same name for each parent directory up to the root
// of the git work tree. Outside a work tree it returns only the identity.
func (i Identity) WithParents() []Identity {
	lineage := []Identity{i}
	if i.IsRemote() {
		return lineage
	}
	if root, ok := workTree(i.Dir); ok {
		for dir := i.Dir; dir != root; {
			dir = filepath.Dir(dir)
			lineage = append(lineage, Identity{Dir: dir, Name: i.Name})
		}
	}
	return lineage
}

// WorkTree is the top of the git work tree that holds the directory, if one does.
func (i Identity) WorkTree() (root string, ok bool) { return workTree(i.Dir) }

// Branch is the git branch that is checked out, the short commit id for a detached HEAD, or "".
func (i Identity) Branch() string {
	dir, ok := gitDir(i.Dir)
	if !ok {
		return ""
	}
	head := firstLine(filepath.Join(dir, "HEAD"))
	branch, onBranch := strings.CutPrefix(head, "ref: refs/heads/")
	switch {
	case branch == ".invalid": // The reftable format stores the branch elsewhere.
		return ""
	case onBranch:
		return branch
	}
	return head[:min(len(head), 7)]
}

// RepositoryID is the same for all worktrees of a repository. Outside git it is derived from the directory.
func (i Identity) RepositoryID() string {
	if i.IsRemote() {
		return i.Remote.ID(i.Remote.Repository)
	}
	dir, ok := gitDir(i.Dir)
	if !ok {
		return digest(i.Dir)
	}
	if common := firstLine(filepath.Join(dir, "commondir")); common != "" {
		dir = resolvePath(dir, common)
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = storedSpelling(resolved)
	}
	return digest(dir)
}

func digest(text string) string {
	sum := sha1.Sum([]byte(text))
	return hex.EncodeToString(sum[:8])
}

func workTree(dir string) (root string, ok bool) {
	for !exists(filepath.Join(dir, ".git")) {
		if dir == filepath.Dir(dir) {
			return "", false
		}
		dir = filepath.Dir(dir)
	}
	return dir, true
}

// gitDir is .git, or what it points to in a linked worktree or a submodule.
func gitDir(dir string) (string, bool) {
	root, ok := workTree(dir)
	dotGit := filepath.Join(root, ".git")
	if target, linked := strings.CutPrefix(firstLine(dotGit), "gitdir: "); ok && linked {
		return resolvePath(root, target), true
	}
	return dotGit, ok
}

func resolvePath(base, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(base, path)
}

// firstLine returns a file's first line, or "" if the file cannot be read.
func firstLine(path string) string {
	content, _ := os.ReadFile(path)
	line, _, _ := strings.Cut(string(content), "\n")
	return strings.TrimSpace(line)
}
