package session

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// NamesGame reports whether the options or the project's config file have a target. It is also
// true if that file is faulty, so that [Build] gets to say what is wrong with it.
func (o Options) NamesGame() bool {
	configured, err := o.WithConfig()
	return err != nil || configured.Target != ""
}

// WithConfig returns the options with those of the project's config file under them. [Build] does
// this itself. The project is the module of the target, or else of the script or the current folder.
func (o Options) WithConfig() (Options, error) {
	if o.project != "" {
		return o, nil
	}
	base := o.Module
	if o.Target == "" {
		base = cmp.Or(base, o.scriptDir)
	}
	o.project = build.ModuleOf(o.Target, base)
	var err error
	if o.config, err = script.LoadConfig(o.project); err != nil {
		return o, err
	}
	defaults := o.config.Launch
	if defaults.Dir != "" {
		defaults.Dir = from(o.project, defaults.Dir)
	}
	defaults = launch.MoveFiles(defaults, func(path string) string { return from(o.project, path) })
	module := o.Module
	if o.Target == "" && defaults.Target != "" {
		module = from(o.project, defaults.Module)
		o.inModuleRoot = true
	}
	o.Options = launch.Merge(defaults, o.Options)
	// The file's module goes only with its own target.
	o.Module = module
	return o, nil
}

// from returns a path that starts from dir unless it is absolute.
func from(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// config reads the config file of the game's project as it is now. A game that was started by
// hand is taken to be of the current folder's.
func (s *Session) config() (script.Config, error) {
	project := s.Record().Project
	if project == "" {
		project = build.ModuleOf("", "")
	}
	return script.LoadConfig(project)
}

// configured returns a call with the config file's ignored paths added, or its named conditions
// written out. So the game, and with it a recording, has no need of the file.
func (s *Session) configured(params rpc.Params) (rpc.Params, error) {
	var err error
	// The file is read only for the calls that can use it.
	config := func() (c script.Config) {
		c, err = s.config()
		return c
	}
	expand := func(condition string) string {
		if condition == "" || err != nil {
			return condition
		}
		return expr.Names(config().Conditions).Expand(condition)
	}
	switch p := params.(type) {
	case rpc.Rewind:
		p.Until = expand(p.Until)
		p.Ignore = slices.Concat(p.Ignore, config().Ignore)
		params = p
	case rpc.Reload:
		p.Ignore = slices.Concat(p.Ignore, config().Ignore)
		params = p
	case rpc.Expect:
		p.Condition = expand(p.Condition)
		params = p
	case rpc.Wait:
		p.Condition = expand(p.Condition)
		params = p
	case rpc.State:
		p.Where = expand(p.Where)
		params = p
	case rpc.Entities:
		p.Where = expand(p.Where)
		params = p
	}
	return params, err
}

// Conditions returns the named conditions of the config file that [Build] would use.
func (o Options) Conditions() (expr.Names, error) {
	configured, err := o.WithConfig()
	return configured.config.Conditions, err
}
