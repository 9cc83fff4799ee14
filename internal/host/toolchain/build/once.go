package build

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/ebipilot/ebipilot/rpc"
)

// Once builds each program once, however it is named. The zero value is ready
// for use by any number of goroutines.
type Once struct {
	// Built, if set, is called with each program before anyone gets it.
	Built func(Program)

	mu     sync.Mutex
	builds map[string]func() (Program, error)
}

// Resolve is the function [Resolve], but for what has been resolved before.
func (o *Once) Resolve(ctx context.Context, name string, opts Options) (Program, error) {
	t, err := classify(name, opts.Dir)
	if err != nil {
		return Program{}, rpc.AsError(err, rpc.KindUsage)
	}
	if t.executable == "" && t.version == "" && t.byImportPath() {
		t.dir = moduleAround(t.dir)
	}
	key := fmt.Sprintf("%q %q %t %t", []string{t.executable, t.dir, t.pkg, t.version}, opts.Tags, opts.Race, opts.Cover)
	o.mu.Lock()
	if o.builds == nil {
		o.builds = map[string]func() (Program, error){}
	}
	if o.builds[key] == nil {
		o.builds[key] = sync.OnceValues(func() (Program, error) {
			program, err := Resolve(ctx, name, opts)
			if err == nil && o.Built != nil {
				o.Built(program)
			}
			return program, err
		})
	}
	resolve := o.builds[key]
	o.mu.Unlock()
	program, err := resolve()
	program.Target = name
	return program, err
}

// moduleAround returns the root of the module that has dir, or else dir.
func moduleAround(dir string) string {
	for d := dir; ; d = filepath.Dir(d) {
		if _, err := os.Stat(filepath.Join(d, "go.mod")); err == nil {
			return d
		}
		if d == filepath.Dir(d) {
			return dir
		}
	}
}
