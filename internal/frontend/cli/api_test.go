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
	"github.com/ebipilot/ebipilot/internal/host/explore"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/suite"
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

// publicPackages leaves out rpc/agent, which is for the patches alone.
var publicPackages = []string{"", "/inputmode/...", "/rpc", "/script/...", "/state/...", "/testkit/..."}

func (s *surface) addPackages(t *testing.T) {
	s.addPackagesFrom(t, gocmd.Go{}, publicPackages...)
	// An empty GOWORK has the go command use the module's own go.work.
	s.addPackagesFrom(t, gocmd.Go{Dir: "../../../library", Env: []string{"GOWORK="}}, "/library")
}

func (s *surface) addPackagesFrom(t *testing.T, g gocmd.Go, patterns ...string) {
	args := []string{"list", "-export", "-f", "{{.ImportPath}} {{.Export}}"}
	for _, pattern := range patterns {
		args = append(args, protocol.Module+pattern)
	}
	out, err := g.Run(t.Context(), args...)
	check(t, err)
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		open := func(string) (io.ReadCloser, error) { return os.Open(file) }
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(path)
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
	signature, ok := t.(*types.Signature)
	if !ok {
		return types.TypeString(t, (*types.Package).Name)
	}
	params := spellAll(signature.Params())
	if signature.Variadic() {
		params += "..."
	}
	return fmt.Sprintf("func(%s) (%s)", params, spellAll(signature.Results()))
}

func spellAll(tuple *types.Tuple) string {
	var parts []string
	for v := range tuple.Variables() {
		parts = append(parts, spell(v.Type()))
	}
	return strings.Join(parts, ", ")
}

func (s *surface) addObject(name string, object types.Object) {
	typeName := spell(object.Type())
	switch object := object.(type) {
	case *types.Const:
		value := object.Val().ExactString()
		s.add(name, typeName, "=", value)
		if typeName == "rpc.Kind" {
			kind := strings.Trim(value, `"`)
			s.add("exit", kind, fmt.Sprint(rpc.Kind(kind).ExitCode()))
		}
	case *types.TypeName:
		s.addType(name, object.Type())
	default:
		s.add(name, typeName)
	}
}

func (s *surface) addType(name string, t types.Type) {
	receiver := types.Type(types.NewPointer(t))
	switch under := t.Underlying().(type) {
	case *types.Struct:
		s.add(name, "struct")
		for field := range under.Fields() {
			if field.Exported() {
				s.add(name+"."+field.Name(), spell(field.Type()))
			}
		}
	case *types.Interface:
		s.add(name, "interface")
		receiver = t
	default:
		s.add(name, "type", spell(under))
	}
	for method := range types.NewMethodSet(receiver).Methods() {
		if method.Obj().Exported() {
			s.add(name+"."+method.Obj().Name(), spell(method.Type()))
		}
	}
}

func (s *surface) addCommand(cmd *cobra.Command) {
	s.add("command", cmd.Name())
	for _, alias := range cmd.Aliases {
		s.add("command", alias)
	}
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		s.add("flag", cmd.Name(), "--"+f.Name, f.Value.Type())
		if f.Shorthand != "" {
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
		"error":   reflect.TypeFor[rpc.Error](),
		"launch":  reflect.TypeFor[session.Launched](),
		"list":    reflect.TypeFor[session.Listed](),
		"test":    reflect.TypeFor[suite.Result](),
		"run":     reflect.TypeFor[script.Step](),
		"explore": reflect.TypeFor[explore.ReportedFinding](),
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
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		s.add(prefix + name)
		// An error's fields are listed once, on their own.
		if f.Type != reflect.TypeFor[*rpc.Error]() {
			s.addFields(prefix+name+".", f.Type)
		}
	}
}

func (s *surface) addTools(t *testing.T) {
	client, server := sdk.NewInMemoryTransports()
	// If the server fails, the client will say so.
	go func() { _ = mcp.Serve(t.Context(), server, mcp.Options{Deadline: time.Minute}) }()
	connection, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), client, nil)
	check(t, err)
	defer func() { _ = connection.Close() }()
	for tool, err := range connection.Tools(t.Context(), nil) {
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
