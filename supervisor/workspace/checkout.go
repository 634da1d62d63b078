package workspace

// Notices that a page is served from another checkout of the project.

import (
	"os"
	"path/filepath"

	"gloss/sessions/home"
)

// OtherCheckout takes for one another worktree of the repository, and any work tree that has a file of the same path as ours.
// A submodule or a linked library is neither.
func (f files) OtherCheckout(file string) string {
	if !filepath.IsAbs(file) {
		return ""
	}
	file, err := filepath.EvalSymlinks(file)
	if err != nil { // A path in a container, say.
		return ""
	}
	other := home.Identity{Dir: filepath.Dir(file)}
	root, inGit := other.WorkTree()
	if !inGit || isSameFolder(root, f.root) {
		return ""
	}
	if f.inGit && other.RepositoryID() == f.who.RepositoryID() {
		return root
	}
	name, _ := filepath.Rel(root, file) // Both are absolute.
	if _, err := os.Lstat(filepath.Join(f.root, name)); err == nil {
		return root
	}
	return ""
}

// isSameFolder holds whatever the letter case of the paths.
func isSameFolder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
