package build

import (
	"context"
	"fmt"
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

// Resolve is like the function [Resolve], but gives the first result again for a target that it has seen.
func (o *Once) Resolve(ctx context.Context, name string, opts Options) (Program, error) {
	t, err := classify(name, opts.Dir)
	if err != nil {
		return Program{}, rpc.AsError(err, rpc.KindUsage)
	}
	resolve := o.firstFor(onceKey(t, opts), func() (Program, error) {
		program, err := Resolve(ctx, name, opts)
		if err == nil && o.Built != nil {
			o.Built(program)
		}
		return program, err
	})
	program, err := resolve()
	program.Target = name
	return program, err
}

// firstFor returns the first function that it was given for key, made to run only once.
func (o *Once) firstFor(key string, resolve func() (Program, error)) func() (Program, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.builds == nil {
		o.builds = map[string]func() (Program, error){}
	}
	if o.builds[key] == nil {
		o.builds[key] = sync.OnceValues(resolve)
	}
	return o.builds[key]
}

// onceKey is the same for targets and options that give the same program.
func onceKey(t target, opts Options) string {
	dir := t.dir
	if t.byImportPath() && t.version == "" {
		// An import path means the same in every folder of a module.
		dir = moduleRoot(dir)
	}
	return fmt.Sprintf("%q %q %q %q %q %t %t", t.executable, dir, t.pkg, t.version, opts.Tags, opts.Race, opts.Cover)
}
