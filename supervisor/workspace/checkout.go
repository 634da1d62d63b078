package workspace

// Notices that a page is served from another checkout of the project.

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gloss/sessions/home"
)

// OtherCheckout returns the root of another checkout that the served files come from, or "". It recognises three cases:
//   - A file is in another worktree of this repository.
//   - A file is in a work tree outside ours, and our work tree has a file at the same relative path.
//   - All the files are in one work tree outside ours.
//
// Any other work tree inside ours is treated as a submodule.
func (f files) OtherCheckout(served []string) string {
	var roots []string
	for _, file := range served {
		resolved, err := filepath.EvalSymlinks(file)
		if err != nil || !filepath.IsAbs(file) { // For example, a path in a container.
			continue
		}
		other := home.Identity{Dir: filepath.Dir(resolved)}
		root, inGit := other.WorkTree()
		switch {
		case !inGit || isSameFolder(root, f.root):
			root = ""
		case f.inGit && other.RepositoryID() == f.who.RepositoryID():
			return root
		case strings.HasPrefix(root, f.root+"/"):
			root = ""
		case f.hasOwnCopy(root, resolved):
			return root
		}
		roots = append(roots, root)
	}
	if roots = slices.Compact(roots); len(roots) == 1 {
		return roots[0]
	}
	return ""
}

func (f files) hasOwnCopy(root, file string) bool {
	_, err := os.Lstat(filepath.Join(f.root, strings.TrimPrefix(file, root)))
	return err == nil
}

// isSameFolder reports whether two paths name one folder, even if their letter case differs.
func isSameFolder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
