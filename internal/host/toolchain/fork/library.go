package fork

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// Library is a dependency of games that is built with hooks.
type Library struct {
	// Module is the library's module path. The hooks are in the package at its root.
	Module string
	// Loss says what a game goes without if the hooks do not fit. It is a format that takes the version.
	Loss string

	// folder is under patches. Its _files are added to the library, and have what the hooks call.
	folder string
	hooks  []libraryHook
}

// libraryHook is a statement to put first in one of a library's functions. Releases differ too much for a
// diff, but agree on these functions and on the names of the parameters that the statements use.
type libraryHook struct {
	// receiver is the name of the type that a method's receiver points to. It is empty for a function.
	receiver string
	function string
	// params has the names of the parameters that the statement reads.
	params []string
	// signature is the function's whole type, for a statement that depends on all of it.
	signature string
	// result is the name that the statement gives to the function's first result, if it reads that.
	result    string
	statement string
	// optional is true for a function that some releases lack.
	optional bool
}

// Changes returns the files that put the hooks in a copy of the library. No line moves, so stacks stay
// as they were. It fails for a release that the hooks do not fit, and for patches that have none.
func (l Library) Changes(patches, library fs.FS) (Files, error) {
	changes, err := readTree(patches, l.folder+"/_files")
	if err != nil {
		return nil, errors.New("the project's version of ebipilot has no hooks for it")
	}
	names, err := fs.Glob(library, "*.go")
	if err != nil {
		return nil, err
	}
	sources := Files{}
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		sources[name], err = fs.ReadFile(library, name)
		if err != nil {
			return nil, err
		}
	}
	for _, hook := range l.hooks {
		edited, err := hook.apply(sources)
		if err != nil {
			return nil, err
		}
		maps.Copy(sources, edited)
		maps.Copy(changes, edited)
	}
	return changes, nil
}

// apply returns the sources that have the hook's function, with the hook in it.
func (h libraryHook) apply(sources Files) (Files, error) {
	edited := Files{}
	for name, source := range sources {
		if !strings.Contains(string(source), h.function) {
			continue
		}
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, name, source, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		index := slices.IndexFunc(file.Decls, h.isTarget)
		if index < 0 {
			continue
		}
		function, _ := file.Decls[index].(*ast.FuncDecl)
		edited[name], err = h.insert(source, function, files.File(file.Pos()))
		if err != nil {
			return nil, err
		}
	}
	if len(edited) == 0 && !h.optional {
		return nil, fmt.Errorf("it has no %s", h.target())
	}
	return edited, nil
}

func (h libraryHook) isTarget(decl ast.Decl) bool {
	function, ok := decl.(*ast.FuncDecl)
	if !ok || function.Name.Name != h.function || function.Body == nil {
		return false
	}
	if function.Recv == nil {
		return h.receiver == ""
	}
	return types.ExprString(function.Recv.List[0].Type) == "*"+h.receiver
}

// target names the hook's function for a message.
func (h libraryHook) target() string {
	if h.receiver == "" {
		return "function " + h.function
	}
	return "method " + h.receiver + "." + h.function
}

// insert returns source with the statement at the start of a function's body.
func (h libraryHook) insert(source []byte, function *ast.FuncDecl, file *token.File) ([]byte, error) {
	if signature := types.ExprString(function.Type); h.signature != "" && signature != h.signature {
		return nil, fmt.Errorf("its %s is a %s, not a %s", h.target(), signature, h.signature)
	}
	for _, param := range h.params {
		if !hasField(function.Type.Params, param) {
			return nil, fmt.Errorf("its %s has no parameter %s", h.target(), param)
		}
	}
	statement := h.statement
	results := function.Type.Results
	body := file.Offset(function.Body.Lbrace)
	head := string(source[:body])
	switch {
	case h.result == "":
	case results.NumFields() > 0 && len(results.List[0].Names) > 0:
		statement = strings.ReplaceAll(statement, h.result, results.List[0].Names[0].Name)
	case results.NumFields() == 1:
		named := fmt.Sprintf("(%s %s) ", h.result, types.ExprString(results.List[0].Type))
		head = string(source[:file.Offset(results.Pos())]) + named
	default:
		return nil, fmt.Errorf("the results of its %s are not known", h.target())
	}
	return fmt.Appendf(nil, "%s{ %s;%s", head, statement, source[body+1:]), nil
}

func hasField(fields *ast.FieldList, name string) bool {
	return slices.ContainsFunc(fields.List, func(field *ast.Field) bool {
		return slices.ContainsFunc(field.Names, func(ident *ast.Ident) bool { return ident.Name == name })
	})
}
