package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"path"
	"testing/fstest"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
)

// tree gives files one time, and makes one of them executable.
func tree(files fork.Files, program string) fs.FS {
	when := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	tree := fstest.MapFS{}
	for name, data := range files {
		tree[name] = &fstest.MapFile{Data: data, Mode: 0o644, ModTime: when}
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			tree[dir] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: when}
		}
	}
	tree[program].Mode = 0o755
	return tree
}

func packTar(files fork.Files, program string) ([]byte, error) {
	var b bytes.Buffer
	packer := gzip.NewWriter(&b)
	w := tar.NewWriter(packer)
	err := errors.Join(w.AddFS(tree(files, program)), w.Close(), packer.Close())
	return b.Bytes(), err
}

func packZip(files fork.Files, program string) ([]byte, error) {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	err := errors.Join(w.AddFS(tree(files, program)), w.Close())
	return b.Bytes(), err
}
