package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"
)

// writeArchive packs files under one folder. For reproducibility, it records no owner, build time or umask.
func writeArchive(archivePath string, files fs.FS, folder string, date time.Time) error {
	var archive bytes.Buffer
	compressor := gzip.NewWriter(&archive)
	writer := tar.NewWriter(compressor)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		header := &tar.Header{Name: path.Join(folder, name), Mode: 0o755, ModTime: date}
		if entry.IsDir() {
			header.Name, header.Typeflag = header.Name+"/", tar.TypeDir
			return writer.WriteHeader(header)
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		if header.Size = int64(len(content)); name != "gloss" {
			header.Mode = 0o644
		}
		if err := writer.WriteHeader(header); err != nil {
			return err
		}
		_, err = writer.Write(content)
		return err
	})
	if err := errors.Join(err, writer.Close(), compressor.Close()); err != nil {
		return err
	}
	return os.WriteFile(archivePath, archive.Bytes(), 0o644)
}

// writeChecksums lists dir's packages as sha256sum does, and returns their sums by name.
func writeChecksums(dir string) (map[string]string, error) {
	names, err := fs.Glob(os.DirFS(dir), "gloss_*")
	if err != nil {
		return nil, err
	}
	var list bytes.Buffer
	sums := map[string]string{}
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		sums[name] = fmt.Sprintf("%x", sha256.Sum256(content))
		fmt.Fprintf(&list, "%s  %s\n", sums[name], name)
	}
	return sums, os.WriteFile(filepath.Join(dir, "checksums.txt"), list.Bytes(), 0o644)
}
