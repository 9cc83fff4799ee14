package gocmd

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// Overlay maps files to those that a build is to read in their place.
type Overlay map[string]string

type overlayFile struct{ Replace Overlay }

// ReadOverlay reads the file of an -overlay flag, whose paths start from dir.
func ReadOverlay(dir, path string) (Overlay, error) {
	var file overlayFile
	data, err := os.ReadFile(From(dir, path))
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the overlay %s: %w", path, err)
	}
	overlay := Overlay{}
	for from, to := range file.Replace {
		overlay[From(dir, from)] = From(dir, to)
	}
	return overlay, nil
}

// JSON returns the file for an -overlay flag.
func (o Overlay) JSON() []byte {
	data, _ := json.Marshal(overlayFile{o}) // Strings always encode.
	return data
}

// From returns a path that the go command was given in dir as one that holds anywhere. The empty path stays so.
func From(dir, path string) string {
	switch {
	case path == "":
		return ""
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
