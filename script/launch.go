package script

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// Launch says how to start the game that a script plays.
type Launch struct {
	Target string            `json:"target" jsonschema_description:"A package's folder (relative to the script) or import path, or an executable built against the fork"`
	Module string            `json:"module,omitempty" jsonschema_description:"A folder of the module that resolves an import path; by default the script's"`
	Args   []string          `json:"args,omitempty" jsonschema_description:"The game's arguments"`
	Env    map[string]string `json:"env,omitempty" jsonschema_description:"Environment variables to add"`
	Dir    string            `json:"dir,omitempty" jsonschema_description:"The folder to run in, relative to the script; by default the root of the target's module"`
	Tags   []string          `json:"tags,omitempty" jsonschema_description:"Build tags"`
	Size   rpc.Size          `json:"size,omitzero"`
	GPU    bool              `json:"gpu,omitempty" jsonschema_description:"Render on a GPU, or fail"`

	Render   string `json:"render,omitempty" jsonschema:"enum=observed,enum=all" jsonschema_description:"Whether to render only what is looked at, which is the default, or all"`
	SkipDraw bool   `json:"skip_draw,omitempty" jsonschema_description:"Call Draw only when someone looks"`

	Seed       *int64 `json:"seed,omitempty" jsonschema_description:"The seed of math/rand, map order and the start time; 1 by default"`
	NoSeed     bool   `json:"no_seed,omitempty" jsonschema_description:"Leave math/rand and map order random"`
	SeedCrypto bool   `json:"seed_crypto,omitempty" jsonschema_description:"Seed crypto/rand too"`
	RealClock  bool   `json:"real_clock,omitempty" jsonschema_description:"Give the game the real time, not that of its ticks"`

	// Desktop has only its Size, Scale and Monitor.
	Desktop rpc.Desktop `json:"-"`
}

// platform is what a recording was made with.
type platform struct {
	OS     string `json:"os,omitempty"`
	Arch   string `json:"arch,omitempty"`
	Engine string `json:"engine,omitempty"`
	Go     string `json:"go,omitempty"`
}

// desktopFields are those of the verb that a launch block can have.
var desktopFields = []string{"size", "scale", "monitor"}

// decoder returns a function that reads one of fields, if it is there.
func (p *parser) decoder(fields map[string]hujson.Value) func(name, want string, into any) {
	return func(name, want string, into any) {
		if value, ok := fields[name]; ok && json.Unmarshal(p.raw(value), into) != nil {
			p.fault(value.StartOffset, "%s must be %s, not %.40s", name, want, p.raw(value))
		}
	}
}

func (p *parser) launch(v hujson.Value) *Launch {
	l := &Launch{}
	fields, require := p.fields(v, "launch", "target", "module", "args", "env", "dir", "tags", "size", "gpu",
		"render", "skip_draw", "seed", "no_seed", "seed_crypto", "real_clock", "desktop")
	decode := p.decoder(fields)
	decode("target", "a string", &l.Target)
	decode("module", "a string", &l.Module)
	decode("args", "a list of strings", &l.Args)
	decode("env", "an object of strings", &l.Env)
	decode("dir", "a string", &l.Dir)
	decode("gpu", "true or false", &l.GPU)
	decode("skip_draw", "true or false", &l.SkipDraw)
	decode("render", "a string", &l.Render)
	if l.Render = strings.ToLower(strings.TrimSpace(l.Render)); l.Render != "" && l.Render != "observed" && l.Render != "all" {
		p.fault(fields["render"].StartOffset, `render is "observed" or "all", not %.40q`, l.Render)
	}
	decode("no_seed", "true or false", &l.NoSeed)
	decode("seed_crypto", "true or false", &l.SeedCrypto)
	decode("real_clock", "true or false", &l.RealClock)
	if value, ok := fields["seed"]; ok {
		l.Seed = p.seed(value)
	}
	if l.NoSeed && (l.Seed != nil || l.SeedCrypto) {
		p.fault(fields["no_seed"].StartOffset, "no_seed does not go with seed or seed_crypto")
	}
	if value, ok := fields["desktop"]; ok {
		faults := len(p.faults)
		if p.fields(value, "desktop", desktopFields...); len(p.faults) == faults {
			l.Desktop, _ = p.params(catalog.Of(l.Desktop), value).(rpc.Desktop) // It is one, unless there is a fault.
		}
	}
	if value, ok := fields["size"]; ok {
		var err error
		if l.Size, err = rpc.ParseSize(strings.Trim(string(p.raw(value)), `"`)); err != nil {
			p.fault(value.StartOffset, "%v", err)
		}
	}
	if tags, ok := fields["tags"]; ok && tags.Value.Kind() == '"' {
		var list string
		decode("tags", "a string", &list)
		l.Tags = strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
	} else {
		decode("tags", "a list of strings", &l.Tags)
	}
	if require("target") && string(p.raw(fields["target"])) == `""` {
		p.fault(fields["target"].StartOffset, `target is empty; "." is the script's own folder`)
	}
	if env, ok := fields["env"].Value.(*hujson.Object); ok {
		seen := map[string]bool{}
		for _, m := range env.Members {
			if name := nameOf(m); seen[name] || name == "" || strings.Contains(name, "=") {
				p.fault(m.Name.StartOffset, "%q is given twice or cannot name a variable", name)
			}
			seen[nameOf(m)] = true
		}
	}
	return l
}

func (p *parser) seed(v hujson.Value) *int64 {
	seed, err := strconv.ParseInt(string(p.raw(v)), 10, 64)
	if err != nil {
		var whole bool
		if seed, whole = catalog.ParseInteger(p.raw(v)); !whole {
			p.fault(v.StartOffset, "seed must be a whole number that fits 64 bits, not %.40s", p.raw(v))
		}
	}
	return &seed
}

func (p *parser) recorded(v hujson.Value) (r platform) {
	fields, _ := p.fields(v, "recorded", "os", "arch", "engine", "go")
	decode := p.decoder(fields)
	decode("os", "a string", &r.OS)
	decode("arch", "a string", &r.Arch)
	decode("engine", "a string", &r.Engine)
	decode("go", "a string", &r.Go)
	return r
}

// caveat says how a game differs from the one that a recording was made on, if it does.
func (r platform) caveat(ctx context.Context, game *rpc.Client) string {
	if r == (platform{}) {
		return ""
	}
	status, _ := rpc.Call(ctx, game, rpc.Status{}) // The first step will say what is wrong.
	var then, now []string
	for _, pair := range [][3]string{{"", r.OS, status.OS}, {"", r.Arch, status.Arch}, {"Ebitengine ", r.Engine, status.Engine}, {"", r.Go, status.Go}} {
		if pair[1] != pair[2] && pair[1] != "" && pair[2] != "" {
			then, now = append(then, pair[0]+pair[1]), append(now, pair[0]+pair[2])
		}
	}
	if then == nil {
		return ""
	}
	return fmt.Sprintf("this was recorded on %s and is played on %s, so the game may go otherwise", strings.Join(then, ", "), strings.Join(now, ", "))
}
