package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ebipilot/ebipilot/internal/frontend/mcp"
	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/locate"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

const (
	apiPath   = "../../../api.txt"
	apiHeader = "# What users may rely on. \"make docs\" adds to this list, and nothing is taken from it.\n"
)

func TestNothingPublicIsRemoved(t *testing.T) {
	var s surface
	s.addPackages(t)
	s.addCommand(newRoot())
	s.addVerbs(t)
	s.addTools(t)

	text, err := os.ReadFile(apiPath)
	check(t, err)
	listed := slices.Collect(strings.Lines(strings.TrimPrefix(string(text), apiHeader)))
	if *update {
		listed = slices.Compact(slices.Sorted(slices.Values(append(listed, s...))))
		check(t, disk.WriteAtomic(apiPath, []byte(apiHeader+strings.Join(listed, "")), 0o644))
	}
	for _, line := range listed {
		if !slices.Contains(s, line) {
			t.Errorf("users may rely on this, and it is gone or has changed: %s", line)
		}
	}
	for _, line := range s {
		if !slices.Contains(listed, line) {
			t.Errorf(`if this is to be supported for good, run "make docs": %s`, line)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// surface is the lines of api.txt.
type surface []string

func (s *surface) add(words ...string) {
	*s = append(*s, strings.TrimSpace(strings.Join(words, " "))+"\n")
}

// addPackages leaves out rpc/agent, which is for the patches alone.
func (s *surface) addPackages(t *testing.T) {
	out, err := gocmd.Go{}.Run(t.Context(), "list", "-export", "-f", "{{.ImportPath}} {{.Export}}", protocol.Module, protocol.Module+"/inputmode/...",
		protocol.Module+"/rpc", protocol.Module+"/script/...", protocol.Module+"/state/...", protocol.Module+"/testkit/...")
	check(t, err)
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", func(string) (io.ReadCloser, error) { return os.Open(file) }).Import(path)
		check(t, err)
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				s.addObject("go "+pkg.Name()+"."+name, object)
			}
		}
	}
}

// spell gives a type without the names of its parameters, which may change.
func spell(t types.Type) string {
	sig, ok := t.(*types.Signature)
	if !ok {
		return types.TypeString(t, (*types.Package).Name)
	}
	list := func(tuple *types.Tuple) string {
		var parts []string
		for v := range tuple.Variables() {
			parts = append(parts, spell(v.Type()))
		}
		return strings.Join(parts, ", ")
	}
	return fmt.Sprintf("func(%s%s) (%s)", list(sig.Params()), map[bool]string{true: "..."}[sig.Variadic()], list(sig.Results()))
}

func (s *surface) addObject(name string, object types.Object) {
	switch object := object.(type) {
	case *types.Const:
		s.add(name, spell(object.Type()), "=", object.Val().ExactString())
		if kind := strings.Trim(object.Val().ExactString(), `"`); spell(object.Type()) == "rpc.Kind" {
			s.add("exit", kind, fmt.Sprint(rpc.Kind(kind).ExitCode()))
		}
	case *types.TypeName:
		receiver := types.Type(types.NewPointer(object.Type()))
		switch under := object.Type().Underlying().(type) {
		case *types.Struct:
			s.add(name, "struct")
			for f := range under.Fields() {
				if f.Exported() {
					s.add(name+"."+f.Name(), spell(f.Type()))
				}
			}
		case *types.Interface:
			s.add(name, "interface")
			receiver = object.Type()
		default:
			s.add(name, "type", spell(under))
		}
		for m := range types.NewMethodSet(receiver).Methods() {
			if m.Obj().Exported() {
				s.add(name+"."+m.Obj().Name(), spell(m.Type()))
			}
		}
	default:
		s.add(name, spell(object.Type()))
	}
}

func (s *surface) addCommand(cmd *cobra.Command) {
	s.add("command", cmd.Name())
	for _, alias := range cmd.Aliases {
		s.add("command", alias)
	}
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		if s.add("flag", cmd.Name(), "--"+f.Name, f.Value.Type()); f.Shorthand != "" {
			s.add("flag", cmd.Name(), "-"+f.Shorthand, "--"+f.Name)
		}
	})
	for _, sub := range cmd.Commands() {
		if !sub.Hidden {
			s.addCommand(sub)
		}
	}
}

func (s *surface) addVerbs(t *testing.T) {
	for _, verb := range catalog.Verbs() {
		s.add("method", verb.Name)
		for _, f := range verb.Fields {
			s.add("param", verb.Name, f.Name, string(f.Type))
			for _, value := range f.Enum {
				s.add("param", verb.Name, f.Name, "=", value)
			}
		}
		s.addFields("result "+verb.Name+" ", verb.Result)
	}
	for name, result := range map[string]reflect.Type{
		"error": reflect.TypeFor[rpc.Error](), "launch": reflect.TypeFor[launch.Launched](), "list": reflect.TypeFor[locate.Listed](),
		"test": reflect.TypeFor[testResult](), "run": reflect.TypeFor[script.Step](), "explore": reflect.TypeFor[listedFinding](),
	} {
		s.addFields("result "+name+" ", result)
	}

	var schema struct{ Properties map[string]properties }
	text, err := script.Schema()
	check(t, errors.Join(err, json.Unmarshal(text, &schema)))
	for name, block := range schema.Properties {
		s.add("script", name)
		for field := range block.Properties {
			s.add("script", name+"."+field)
		}
	}
}

// properties is the part of a JSON Schema that names an object's fields.
type properties struct{ Properties map[string]json.RawMessage }

func (s *surface) addFields(prefix string, t reflect.Type) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return
	}
	for _, f := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" && name != "-" {
			if s.add(prefix + name); f.Type != reflect.TypeFor[*rpc.Error]() {
				s.addFields(prefix+name+".", f.Type)
			}
		}
	}
}

func (s *surface) addTools(t *testing.T) {
	client, server := sdk.NewInMemoryTransports()
	go func() { _ = mcp.Serve(t.Context(), server, mcp.Options{Deadline: time.Minute}) }() // The client will say what is wrong.
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), client, nil)
	check(t, err)
	defer func() { _ = session.Close() }()
	for tool, err := range session.Tools(t.Context(), nil) {
		check(t, err)
		var input properties
		text, err := json.Marshal(tool.InputSchema)
		check(t, errors.Join(err, json.Unmarshal(text, &input)))
		s.add("tool", tool.Name)
		for name := range input.Properties {
			s.add("tool", tool.Name, name)
		}
	}
}
