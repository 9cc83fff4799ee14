package gocmd

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Module is a module version as "go mod download" describes it.
type Module struct {
	Path    string
	Version string
	// Dir is the module's folder in the module cache.
	Dir string
}

// Download makes sure that a module version is in the module cache, and
// returns it with its folder there. It reads and changes no go.mod.
func Download(ctx context.Context, path, version string) (Module, error) {
	return DownloadChecked(ctx, path, version, nil)
}

// DownloadChecked is like Download, given the contents of a go.sum. A module that is listed
// there needs no checksum database, and no network at all if it is in the module cache.
func DownloadChecked(ctx context.Context, path, version string, goSum []byte) (Module, error) {
	// The go command reads a go.sum only in a module, and may add to it.
	dir, err := os.MkdirTemp("", "ebipilot-download-")
	if err != nil {
		return Module{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := os.WriteFile(filepath.Join(dir, "go.sum"), goSum, 0o600); err != nil {
		return Module{}, err
	}
	if err := writeGoMod(dir, fmt.Sprintf("require %q %s\n", path, version)); err != nil {
		return Module{}, err
	}
	outside := Go{Dir: dir, Env: []string{"GOWORK=off", "GOFLAGS=-mod=mod"}}
	if cached := cachedDir(ctx, outside, path); cached != "" {
		return Module{Path: path, Version: version, Dir: cached}, nil
	}
	// With no requirement, the go command loads none of the module's own.
	if err := writeGoMod(dir, ""); err != nil {
		return Module{}, err
	}
	return download(ctx, outside, path, version)
}

func writeGoMod(dir, requirements string) error {
	// From go 1.17 on, a module that is required directly is found without reading any other go.mod.
	return os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module download\ngo 1.17\n"+requirements), 0o600)
}

// cachedDir returns the folder in the module cache of a module that g's go.mod requires, or "".
// Unlike "go mod download", it does without the version's .info file, which a cache may lack.
func cachedDir(ctx context.Context, g Go, path string) string {
	g.Env = append(slices.Clone(g.Env), "GOPROXY=off")
	out, err := g.Run(ctx, "list", "-m", "-e", "-mod=readonly", "-f", "{{.Dir}}", path)
	if err != nil {
		// The download that follows says what is wrong.
		return ""
	}
	return strings.TrimSpace(string(out))
}

func download(ctx context.Context, g Go, path, version string) (Module, error) {
	out, runErr := g.Run(ctx, "mod", "download", "-json", path+"@"+version)
	var reply struct {
		Module
		Error string
	}
	jsonErr := json.Unmarshal(out, &reply)
	// With -json, the go command gives the reason for a failed download in its output.
	if reply.Error != "" {
		return Module{}, errors.New(reply.Error)
	}
	if runErr != nil {
		return Module{}, runErr
	}
	return reply.Module, jsonErr
}
