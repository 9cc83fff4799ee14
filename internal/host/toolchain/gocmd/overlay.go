package gocmd

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// Overlay maps files to those that a build is to read in their place.
type Overlay map[string]string

// overlayFile is the format of the file that an -overlay flag names.
type overlayFile struct {
	Replace Overlay
}

// ReadOverlay reads the file of an -overlay flag, whose relative paths start from dir.
func ReadOverlay(dir, path string) (Overlay, error) {
	data, err := os.ReadFile(AbsPath(dir, path))
	if err != nil {
		return nil, fmt.Errorf("cannot read the overlay %s: %w", path, err)
	}
	var file overlayFile
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, fmt.Errorf("cannot read the overlay %s: %w", path, err)
	}
	overlay := Overlay{}
	for from, to := range file.Replace {
		overlay[AbsPath(dir, from)] = AbsPath(dir, to)
	}
	return overlay, nil
}

// JSON returns the file for an -overlay flag.
func (o Overlay) JSON() []byte {
	data, _ := json.Marshal(overlayFile{Replace: o}) // Strings always encode.
	return data
}

// AbsPath resolves a path that the go command was given in dir, so that it holds in any folder.
// The empty path stays empty, because in an overlay it means that a file is deleted.
func AbsPath(dir, path string) string {
	switch {
	case path == "":
		return ""
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
