package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"path"
	"testing/fstest"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
)

// archiveTree returns files as a file system in which only program is executable.
// Every file and folder has one fixed time, so that an archive does not depend on when it was made.
func archiveTree(files fork.Files, program string) fs.FS {
	modTime := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	tree := fstest.MapFS{}
	for name, data := range files {
		tree[name] = &fstest.MapFile{Data: data, Mode: 0o644, ModTime: modTime}
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			tree[dir] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: modTime}
		}
	}
	tree[program].Mode = 0o755
	return tree
}

func packTar(tree fs.FS) ([]byte, error) {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressor)
	if err := archive.AddFS(tree); err != nil {
		return nil, err
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	if err := compressor.Close(); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

func packZip(tree fs.FS) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	if err := archive.AddFS(tree); err != nil {
		return nil, err
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}
