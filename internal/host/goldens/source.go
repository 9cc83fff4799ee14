package goldens

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
)

// maxFileSize is more than a report with all the pictures that it has room for.
const maxFileSize = 512 << 20

// record is one golden.Pending, as it was found.
type record struct {
	golden.Pending
	// source says where it was found.
	source string
	// file is its own file, which may be removed. It is empty for a record in a report or an archive.
	file string
	// err is why it cannot be used. If it could not be read, Pending is empty.
	err error
	// shared is the path here of the golden that renderers share, and standing how the record compares with that.
	shared   string
	standing golden.Standing
}

func parseRecord(source string, data []byte) record {
	pending, err := golden.ParsePending(data)
	if err != nil {
		err = fmt.Errorf("%s %w", source, err)
	}
	return record{Pending: pending, source: source, err: err}
}

// readResults returns the records in every results folder in or below dir, since each Go package has its own.
func readResults(dir string) ([]record, error) {
	var records []record
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			// No check of this user's has written in a folder that cannot be read.
			return nil
		case entry.Name() == disk.ResultsDir:
			found, err := readPendingFolders(filepath.Join(dir, name))
			records = append(records, found...)
			if err != nil || !entry.IsDir() {
				return err
			}
			return fs.SkipDir
		case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || isOthers(entry.Name())):
			return fs.SkipDir
		}
		return nil
	})
	return records, err
}

func readPendingFolders(results string) ([]record, error) {
	var records []record
	for _, folder := range golden.PendingFolders(results) {
		files, _ := fs.Glob(os.DirFS(folder), "*"+golden.PendingSuffix) // The pattern is valid.
		for _, name := range files {
			found, err := readFile(os.DirFS(folder), name, folder)
			if err != nil {
				return nil, err
			}
			found[0].file = found[0].source
			records = append(records, found...)
		}
	}
	return records, nil
}

// readReport returns the records in a folder, a zip archive, an HTML report or a pending file.
func readReport(source string) ([]record, error) {
	info, err := os.Stat(source)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s does not exist; give a report's HTML file, or a folder or zip file that has it", source)
	case err != nil:
		return nil, err
	case info.IsDir():
		return readTree(os.DirFS(source), source)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", source)
	}
	archive, err := zip.OpenReader(source)
	if err == nil {
		defer func() { _ = archive.Close() }()
		return readTree(archive, source)
	}
	isPage := info.Size() > 0 && disk.Report.Check(source) == nil
	if !isPage && !strings.HasSuffix(source, golden.PendingSuffix) {
		return nil, fmt.Errorf("%s is neither a report by ebipilot nor a whole zip file", source)
	}
	return readFile(os.DirFS(filepath.Dir(source)), filepath.Base(source), filepath.Dir(source))
}

// readTree returns the records of all the reports and pending files in a tree, which messages call root.
func readTree(tree fs.FS, root string) ([]record, error) {
	var records []record
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		// The archiver of macOS adds a file ._NAME beside each, which has only its attributes.
		if err != nil || !entry.Type().IsRegular() || strings.HasPrefix(entry.Name(), "._") {
			return err
		}
		if path.Ext(name) != ".html" && !strings.HasSuffix(name, golden.PendingSuffix) {
			return nil
		}
		found, err := readFile(tree, name, root)
		records = append(records, found...)
		return err
	})
	return records, err
}

// readFile returns the one record of a pending file, or else those of a page.
func readFile(tree fs.FS, name, root string) ([]record, error) {
	source := filepath.Join(root, name)
	data, err := readLimited(tree, name)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", source, err)
	}
	if strings.HasSuffix(name, golden.PendingSuffix) {
		return []record{parseRecord(source, data)}, nil
	}
	var records []record
	for _, pending := range report.PendingIn(data) {
		records = append(records, parseRecord(source, pending))
	}
	return records, nil
}

// readLimited does not go by a file's stated size, which in an archive can be anything.
func readLimited(tree fs.FS, name string) ([]byte, error) {
	file, err := tree.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("it is over the limit of %d MiB", maxFileSize>>20)
	}
	return data, err
}
