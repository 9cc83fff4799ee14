package fork

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

// askMissingFile is the added file that tells the agent that the Ask hooks are missing.
// A fork keeps it unless they are all applied.
const askMissingFile = "internal/pilot/ask_missing.go"

// askImport follows the package clause of a file with Ask hooks. The import has a name
// of its own, because hooks.patch may import the same package in the same file.
const askImport = `; import pilotask "` + protocol.EngineModule + `/internal/pilot" /* Added by ebipilot. */`

// askCall follows the opening brace of a function, on the same line, so that no line of
// the engine moves. Its arguments are the device and the index.
const askCall = ` pilotask.Ask(pilotask.%s, %s); /* Added by ebipilot. */`

// applyAskHooks adds the Ask hooks to changes if they all fit, and otherwise leaves
// changes as they are. With only some of them, explore would take a game that reads a
// device for one that ignores it.
func (s *Set) applyAskHooks(engine fs.FS, skip func(name string) bool, changes Files) error {
	hooks, err := s.askHooks()
	if err != nil {
		return err
	}
	packages := map[string][]*sourceFile{}
	for _, hook := range hooks {
		// Any name in the package's folder would do here.
		if skip(path.Join(hook.dir, "doc.go")) {
			continue
		}
		if packages[hook.dir] == nil {
			packages[hook.dir], err = parsePackage(engine, changes, hook.dir)
			if err != nil {
				return err
			}
		}
		if !hook.insertInto(packages[hook.dir]) {
			return nil
		}
	}
	for _, files := range packages {
		for _, file := range files {
			if len(file.insertions) > 0 {
				changes[file.name] = file.edited()
			}
		}
	}
	delete(changes, askMissingFile)
	return nil
}

// insertInto adds the hook to every declaration of its function, of which a package may
// have one for each platform. It reports whether there is one, and the hook fits them all.
func (h askHook) insertInto(files []*sourceFile) bool {
	found := false
	for _, file := range files {
		for _, declaration := range file.syntax.Decls {
			function, ok := declaration.(*ast.FuncDecl)
			if !ok || nameOf(function) != h.function {
				continue
			}
			index, ok := h.indexIn(function)
			if !ok || function.Body == nil {
				return false
			}
			file.insert(file.syntax.Name.End(), askImport)
			file.insert(function.Body.Lbrace+1, fmt.Sprintf(askCall, h.device, index))
			found = true
		}
	}
	return found
}

// indexIn returns the expression for the control that a function reads. The parameter is
// found by its type, so that it may be renamed or moved, and so that a parameter which
// has become something else is a misfit instead of a compile error in the game's build.
func (h askHook) indexIn(function *ast.FuncDecl) (expression string, ok bool) {
	if h.indexType == "" {
		return "pilotask.Any", true
	}
	var names []*ast.Ident
	for _, parameter := range function.Type.Params.List {
		if typeName(parameter.Type) == h.indexType {
			names = append(names, parameter.Names...)
		}
	}
	if len(names) != 1 || names[0].Name == "_" {
		return "", false
	}
	return "int(" + names[0].Name + ")", true
}

// nameOf returns a function's name as the table spells it.
func nameOf(function *ast.FuncDecl) string {
	if function.Recv.NumFields() == 0 {
		return function.Name.Name
	}
	receiver := function.Recv.List[0].Type
	if pointer, ok := receiver.(*ast.StarExpr); ok {
		receiver = pointer.X
	}
	return typeName(receiver) + "." + function.Name.Name
}

// typeName returns the name of a named type without its package, and "" for any other type.
func typeName(expression ast.Expr) string {
	switch named := expression.(type) {
	case *ast.Ident:
		return named.Name
	case *ast.SelectorExpr:
		return named.Sel.Name
	}
	return ""
}

// sourceFile is one of the engine's Go files, with the text that is to be put in it.
type sourceFile struct {
	name   string
	text   []byte
	syntax *ast.File
	// insertions has the new text by its offset in text.
	insertions map[int]string
}

// parsePackage parses the engine's Go files in a folder, for all platforms, as changes has
// left them. A file that does not parse is passed over, and so are the functions in it.
func parsePackage(engine fs.FS, changes Files, dir string) ([]*sourceFile, error) {
	names, err := fs.Glob(engine, path.Join(dir, "*.go"))
	if err != nil {
		return nil, err
	}
	var files []*sourceFile
	for _, name := range names {
		if isLeftOut(path.Base(name)) {
			continue
		}
		text, changed := changes[name]
		if !changed {
			text, err = readSource(engine, name)
			if err != nil {
				return nil, err
			}
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		if err != nil {
			continue
		}
		files = append(files, &sourceFile{
			name:       name,
			text:       text,
			syntax:     syntax,
			insertions: map[int]string{},
		})
	}
	return files, nil
}

// insert notes text to be put at a position, in place of any that was noted for it before.
func (f *sourceFile) insert(position token.Pos, text string) {
	f.insertions[int(position-f.syntax.FileStart)] = text
}

// edited returns the file's text with the insertions made.
func (f *sourceFile) edited() []byte {
	var edited []byte
	copied := 0
	for _, offset := range slices.Sorted(maps.Keys(f.insertions)) {
		edited = append(edited, f.text[copied:offset]...)
		edited = append(edited, f.insertions[offset]...)
		copied = offset
	}
	return append(edited, f.text[copied:]...)
}
