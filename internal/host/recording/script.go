package recording

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// Save writes the recording as a script, and returns that.
func (r *Recording) Save(path string, speed float64) (text []byte, err error) {
	absolute, err := filepath.Abs(path)
	if err == nil {
		text, err = r.Script(filepath.Dir(absolute), speed)
	}
	if err == nil {
		err = disk.WriteAtomic(path, text, 0o644)
	}
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	return text, nil
}

// Script returns the recording as plain JSON, a step to a line, for a file in
// dir. The waits between inputs are divided by speed.
func (r *Recording) Script(dir string, speed float64) ([]byte, error) {
	return r.ScriptOf(dir, r.steps(speed))
}

// Steps returns the steps of that script.
func (r *Recording) Steps() []catalog.Params { return r.steps(1) }

// ScriptOf is Script for any steps on the same game.
func (r *Recording) ScriptOf(dir string, steps []catalog.Params) ([]byte, error) {
	var b bytes.Buffer
	var recorded object
	for _, m := range [][2]string{{"os", r.platform.OS}, {"arch", r.platform.Arch}, {"engine", r.platform.Engine}, {"go", r.platform.Go}} {
		recorded.add(m[0], m[1])
	}
	fmt.Fprintf(&b, "{\n  \"version\": \"1.0\",\n  \"recorded\": %s,\n  \"launch\": %s,\n  \"commands\": [", recorded, r.launchBlock(dir))
	for i, step := range steps {
		fields, err := fieldsOf(step, dir)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(&b, "%s\n    {%q: %s}", strings.Repeat(",", min(i, 1)), catalog.Of(step).Name, fields)
	}
	b.WriteString("\n  ]\n}\n")
	return b.Bytes(), nil
}

func (r *Recording) launchBlock(dir string) (block object) {
	o, source := r.Options, r.Options.Program.Source
	if filepath.IsAbs(source.Target) {
		block.add("target", relative(dir, source.Target))
	} else if block.add("target", source.Target); !strings.Contains(source.Target, "@") && !within(o.Program.Root, dir) {
		block.add("module", relative(dir, source.Dir))
	}
	s := r.platform.Seeded
	if s.Random {
		block.add("seed", s.Seed)
	}
	block.addIf(!s.Random, "no_seed", true)
	block.addIf(s.Crypto, "seed_crypto", true)
	block.addIf(!s.Clock, "real_clock", true)
	block.addIf(len(o.Args) > 0, "args", o.Args)
	env := map[string]string{}
	for _, setting := range o.Env {
		key, value, _ := strings.Cut(setting, "=")
		env[key] = value
	}
	block.addIf(len(env) > 0, "env", env)
	// Left out, it is the module's root, or the script's folder for what has none.
	block.addIf(o.Dir != o.Program.Root || !o.Program.Built || strings.Contains(source.Target, "@"), "dir", relative(dir, o.Dir))
	block.addIf(len(source.Tags) > 0, "tags", source.Tags)
	block.addIf(o.Size != rpc.Size{}, "size", o.Size.String())
	block.addIf(o.SkipDraw, "skip_draw", true)
	block.addIf(o.GPU, "gpu", true)
	if d := desktopOf(r.view); d != (rpc.Desktop{}) {
		fields, _ := fieldsOf(d, dir) // The engine gave these numbers, or a script did.
		block = append(block, `"desktop": `+fields.String())
	}
	return block
}

func within(root, dir string) bool {
	rel, err := filepath.Rel(root, dir)
	return err == nil && filepath.IsLocal(rel)
}

// relative names a path from dir, unless they have only the root in common.
func relative(dir, path string) string {
	rel, err := filepath.Rel(dir, path)
	if err != nil || strings.Count(rel, ".."+string(filepath.Separator)) >= strings.Count(dir, string(filepath.Separator)) {
		return path
	}
	if rel = filepath.ToSlash(rel); rel != "." && rel != ".." && !strings.HasPrefix(rel, "../") {
		return "./" + rel
	}
	return rel
}

// fieldsOf gives a step's fields in their order, less those that say nothing.
func fieldsOf(params catalog.Params, dir string) (fields object, err error) {
	verb := catalog.Of(params)
	members, err := verb.Encode(params)
	if err != nil {
		return nil, fmt.Errorf("a recorded %s cannot be written: %w", verb.Name, err)
	}
	if drop, ok := params.(rpc.Drop); ok {
		paths := make([]string, len(drop.Path))
		for i, path := range drop.Path {
			paths[i] = relative(dir, path)
		}
		members["path"] = words.MustJSON(paths)
	}
	if action := string(members["action"]); action != `"hold"` && action != `"tap"` {
		if delete(members, "duration_ticks"); action == `"position"` {
			delete(members, "action")
		}
	}
	for _, f := range verb.Fields {
		var text string
		if value, ok := members[f.Name]; ok && value[0] == '"' && json.Unmarshal(value, &text) == nil {
			fields.add(f.Name, text) // Now without its < > and & escaped.
		} else if ok {
			fields.add(f.Name, value)
		}
	}
	return fields, nil
}

// object is a JSON object on one line, whose members keep their order.
type object []string

func (o *object) add(name string, value any) {
	*o = append(*o, fmt.Sprintf("%q: %s", name, words.MustJSON(value)))
}

func (o *object) addIf(wanted bool, name string, value any) {
	if wanted {
		o.add(name, value)
	}
}

func (o object) String() string { return "{" + strings.Join(o, ", ") + "}" }
