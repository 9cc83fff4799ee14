package gocmd

import (
	"context"
	"encoding/json"
	"errors"
	"os"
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
	outside := Go{Dir: os.TempDir(), Env: []string{"GOWORK=off", "GOFLAGS=-mod=mod"}}
	out, runErr := outside.Run(ctx, "mod", "download", "-json", path+"@"+version)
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
