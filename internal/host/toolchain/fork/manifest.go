package fork

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// ManifestName is the file that marks a folder as a fork that "patch" wrote.
const ManifestName = "ebipilot.json"

// ManifestVersion is the version of the manifest's format.
const ManifestVersion = 1

// Manifest describes a fork inside a game's module. It is committed with the
// fork, so that a teammate's clone can be refreshed or undone too.
type Manifest struct {
	Version int `json:"version"`
	// Release is the release of ebipilot that wrote the fork.
	Release string `json:"ebipilot"`
	// Engine is the version of the engine that the fork was made from.
	Engine string `json:"engine"`
	// Contents is the hash of the fork's Go files as they were written.
	Contents string `json:"contents"`
	// OtherFiles has the hash of each other file, by its path. It is nil if 0.3.0 wrote the fork.
	OtherFiles map[string]string `json:"other_files,omitempty"`
	// GoMod and GoSum are the module's files as they would be without the fork.
	// GoSum is nil if there was none.
	GoMod string  `json:"go_mod"`
	GoSum *string `json:"go_sum"`
}

// ReadManifest returns the manifest in dir, or nil if it has none.
func ReadManifest(dir string) (*Manifest, error) {
	path := filepath.Join(dir, ManifestName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var manifest Manifest
	if err := json.Unmarshal(data, &manifest); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if manifest.Version != ManifestVersion {
		const format = "%s has version %d, and this ebipilot reads version %d; upgrade it"
		return nil, fmt.Errorf(format, path, manifest.Version, ManifestVersion)
	}
	return &manifest, nil
}
