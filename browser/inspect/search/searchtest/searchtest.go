// Package searchtest gives tests a project to search, without git and without limits.
package searchtest

import (
	"context"
	"io/fs"
	"slices"
)

// Files is a [search.Files] that reads FS as if it were the folder At.
type Files struct {
	FS fs.FS
	At string
}

// Root is At.
func (f Files) Root() string { return f.At }

// Dir is At.
func (f Files) Dir() string { return f.At }

// OtherCheckout always returns "".
func (Files) OtherCheckout([]string) string { return "" }

// List leaves out dependencies and hidden folders.
func (f Files) List(_ context.Context, wanted func(string) bool) (names []string, err error) {
	err = fs.WalkDir(f.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name() == "node_modules" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case !entry.IsDir() && wanted(name):
			names = append(names, name)
		}
		return nil
	})
	slices.Sort(names)
	return names, err
}

// Read visits the files in order, until ctx ends.
func (f Files) Read(ctx context.Context, names []string, visit func(string, []byte)) error {
	for _, name := range names {
		if content, err := fs.ReadFile(f.FS, name); err == nil && ctx.Err() == nil {
			visit(name, content)
		}
	}
	return ctx.Err()
}
