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
	absolute := func(path string) string {
		if path == "" || filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(dir, path)
	}
	var file overlayFile
	data, err := os.ReadFile(absolute(path))
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the overlay %s: %w", path, err)
	}
	overlay := Overlay{}
	for from, to := range file.Replace {
		overlay[absolute(from)] = absolute(to)
	}
	return overlay, nil
}

// JSON returns the file for an -overlay flag.
func (o Overlay) JSON() []byte {
	data, _ := json.Marshal(overlayFile{o}) // Strings always encode.
	return data
}
