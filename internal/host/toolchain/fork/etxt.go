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

// etxtFiles is the folder under patches with the files that are added to it.
const etxtFiles = "etxt/_files"

// etxtHook is a statement to put first in a method of etxt's Renderer. Its releases differ too much for a
// diff, but agree on these methods and on the names of the parameters that the statements use.
type etxtHook struct {
	method string
	// params has the names of the parameters that the statement reads.
	params []string
	// result is the name that the statement gives to the method's first result, if it reads that.
	result    string
	statement string
	// optional is true for a method that some releases lack.
	optional bool
}

var etxtHooks = []etxtHook{
	{
		method:    "fractDraw",
		params:    []string{"target", "text"},
		statement: "defer pilotEnd(pilotBegin(target, text, false))",
	},
	{
		method:    "fractDrawWithWrap",
		params:    []string{"target", "text"},
		statement: "defer pilotEnd(pilotBegin(target, text, true))",
		optional:  true,
	},
	{
		method:    "getGlyphIndex",
		params:    []string{"codePoint"},
		result:    "pilotIndex",
		statement: "defer func() { pilotLookedUp(codePoint, int(pilotIndex)) }()",
	},
	{
		method:    "loadGlyphMask",
		params:    []string{"index", "origin"},
		result:    "pilotMask",
		statement: "defer func(glyph, y int) { pilotLoaded(pilotMask, glyph, y) }(int(index), int(origin.Y))",
	},
}

// EtxtChanges returns the files that make a copy of etxt report its text. No line moves, so stacks stay
// as they were. It fails for a release that the hooks do not fit, and for patches that have none.
func EtxtChanges(patches, etxt fs.FS) (Files, error) {
	changes, err := readTree(patches, etxtFiles)
	if err != nil {
		return nil, errors.New("the project's version of ebipilot has no hooks for it")
	}
	names, err := fs.Glob(etxt, "*.go")
	if err != nil {
		return nil, err
	}
	sources := Files{}
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		sources[name], err = fs.ReadFile(etxt, name)
		if err != nil {
			return nil, err
		}
	}
	for _, hook := range etxtHooks {
		edited, err := hook.apply(sources)
		if err != nil {
			return nil, err
		}
		maps.Copy(sources, edited)
		maps.Copy(changes, edited)
	}
	return changes, nil
}

// apply returns the sources that have the hook's method, with the hook in it.
func (h etxtHook) apply(sources Files) (Files, error) {
	edited := Files{}
	for name, source := range sources {
		if !strings.Contains(string(source), h.method) {
			continue
		}
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, name, source, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		index := slices.IndexFunc(file.Decls, h.isMethod)
		if index < 0 {
			continue
		}
		method, _ := file.Decls[index].(*ast.FuncDecl)
		edited[name], err = h.insert(source, method, files.File(file.Pos()))
		if err != nil {
			return nil, err
		}
	}
	if len(edited) == 0 && !h.optional {
		return nil, fmt.Errorf("it has no method Renderer.%s", h.method)
	}
	return edited, nil
}

func (h etxtHook) isMethod(decl ast.Decl) bool {
	method, ok := decl.(*ast.FuncDecl)
	if !ok || method.Name.Name != h.method || method.Recv == nil || method.Body == nil {
		return false
	}
	return types.ExprString(method.Recv.List[0].Type) == "*Renderer"
}

// insert returns source with the statement at the start of a method's body.
func (h etxtHook) insert(source []byte, method *ast.FuncDecl, file *token.File) ([]byte, error) {
	for _, param := range h.params {
		if !hasField(method.Type.Params, param) {
			return nil, fmt.Errorf("its method Renderer.%s has no parameter %s", h.method, param)
		}
	}
	statement := h.statement
	results := method.Type.Results
	body := file.Offset(method.Body.Lbrace)
	head := string(source[:body])
	switch {
	case h.result == "":
	case results.NumFields() > 0 && len(results.List[0].Names) > 0:
		statement = strings.ReplaceAll(statement, h.result, results.List[0].Names[0].Name)
	case results.NumFields() == 1:
		named := fmt.Sprintf("(%s %s) ", h.result, types.ExprString(results.List[0].Type))
		head = string(source[:file.Offset(results.Pos())]) + named
	default:
		return nil, fmt.Errorf("the results of Renderer.%s are not known", h.method)
	}
	return fmt.Appendf(nil, "%s{ %s;%s", head, statement, source[body+1:]), nil
}

func hasField(fields *ast.FieldList, name string) bool {
	return slices.ContainsFunc(fields.List, func(field *ast.Field) bool {
		return slices.ContainsFunc(field.Names, func(ident *ast.Ident) bool { return ident.Name == name })
	})
}
