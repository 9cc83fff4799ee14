package e2e

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

// drawingAndInputFiles are the engine's files whose functions other tests compare. A file that a new release
// adds is not among them, so its functions are wanted until someone has looked at them.
var drawingAndInputFiles = []string{
	"colorm.go", "colorscale.go", "gameforui.go", "geom.go", "graphics.go", "image.go", "shader.go",
	"input.go", "keys.go", "vibrate.go",
}

// comparedFunctions says, for each package, whether the game must call a function that is declared in a file.
var comparedFunctions = map[string]func(file, name string) bool{
	protocol.EngineModule: func(file, name string) bool {
		// RunGame calls RunGameWithOptions, and dropped files are input.
		return !slices.Contains(drawingAndInputFiles, file) && name != "RunGameWithOptions" && name != "DroppedFiles"
	},
	protocol.EngineModule + "/audio": func(string, string) bool {
		return true
	},
	"time": func(file, name string) bool {
		return file == "sleep.go" || file == "tick.go" || slices.Contains([]string{"Now", "Since", "Until"}, name)
	},
	"context": func(_, name string) bool {
		return strings.Contains(name, "Deadline") || strings.Contains(name, "Timeout")
	},
}

func TestParityGameCallsEveryWindowMonitorAudioAndTimeFunction(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		files := token.NewFileSet()
		game, used := checkParityTypes(t, files, engine)
		wanted := map[string]int{}
		for _, imported := range game.Imports() {
			isCompared := comparedFunctions[imported.Path()]
			for _, function := range exportedFunctions(imported) {
				file := filepath.Base(files.Position(function.Pos()).Filename)
				if isCompared == nil || !isCompared(file, function.Name()) {
					continue
				}
				wanted[imported.Path()]++
				if !used[function] {
					t.Errorf("the game does not call %s, of %s", function.FullName(), file)
				}
			}
		}
		if len(wanted) != len(comparedFunctions) {
			t.Errorf("functions were found only in these packages: %v", wanted)
		}
	})
}

// checkParityTypes checks the game's source against the stock engine. It returns the game's package, and all
// that the game refers to.
func checkParityTypes(t *testing.T, files *token.FileSet, engine string) (*types.Package, map[types.Object]bool) {
	t.Helper()
	dir := gameSource(t, engine, "parity")
	list := func(args ...string) string {
		command := []string{"go", "list", "-tags=" + strings.Join(parityTags(engine), ",")}
		return run(t, dir, nil, slices.Concat(command, args)...)
	}

	compiled := map[string]string{}
	for line := range strings.Lines(list("-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}")) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[path] = file
	}
	open := func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) }

	var sources []*ast.File
	for name := range strings.FieldsSeq(list("-f", `{{join .GoFiles " "}}`)) {
		sources = append(sources, must(parser.ParseFile(files, filepath.Join(dir, name), nil, 0))(t))
	}
	config := types.Config{Importer: importer.ForCompiler(files, "gc", open)}
	info := types.Info{Uses: map[*ast.Ident]types.Object{}}
	game := must(config.Check("main", files, sources, &info))(t)

	used := map[types.Object]bool{}
	for _, object := range info.Uses {
		used[object] = true
	}
	return game, used
}

// exportedFunctions returns a package's exported functions, and the exported methods of its exported types.
func exportedFunctions(p *types.Package) []*types.Func {
	var functions []*types.Func
	for _, name := range p.Scope().Names() {
		switch object := p.Scope().Lookup(name).(type) {
		case *types.Func:
			functions = append(functions, object)
		case *types.TypeName:
			named, isNamed := object.Type().(*types.Named)
			if isNamed && object.Exported() {
				functions = slices.AppendSeq(functions, named.Methods())
			}
		}
	}
	return slices.DeleteFunc(functions, func(f *types.Func) bool { return !f.Exported() })
}
