package revision

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"path"
	"slices"
)

// Declaration is a function, a constant or a package variable of the working tree that has changed.
type Declaration struct {
	// Name is as a stack has it after the package, such as "(*Player).jump".
	Name string
	// File is the path from the root, with slashes.
	File       string
	IsFunction bool
	// Lines has its new and changed lines that have code, in order. Cuts has those after which lines were removed.
	Lines, Cuts []int
}

// FirstLine returns the first line that has changed.
func (d Declaration) FirstLine() int { return slices.Min(slices.Concat(d.Lines, d.Cuts)) }

// IsOneEdit reports whether all that has changed is one cut, or lines that follow each other.
func (d Declaration) IsOneEdit() bool {
	if len(d.Lines) == 0 {
		return len(d.Cuts) == 1
	}
	return len(d.Cuts) == 0 && d.Lines[len(d.Lines)-1]-d.Lines[0] == len(d.Lines)-1
}

// source is a Go file, as far as it can be parsed. A nil one has nothing in it.
type source struct {
	path   string
	text   []byte
	syntax *ast.File
	file   *token.File
}

// qualifiedName is a name that is declared in the package in a folder.
type qualifiedName struct{ folder, name string }

func parseSource(filePath string, text []byte) *source {
	files := token.NewFileSet()
	// A file that is no part of the game may be faulty. The build reports any other.
	syntax, _ := parser.ParseFile(files, filePath, text, parser.SkipObjectResolution)
	return &source{path: filePath, text: text, syntax: syntax, file: files.File(syntax.FileStart)}
}

// names returns those of the file's types and functions.
func (s *source) names() []qualifiedName {
	if s == nil {
		return nil
	}
	var names []qualifiedName
	add := func(name *ast.Ident) { names = append(names, qualifiedName{folder: path.Dir(s.path), name: name.Name}) }
	ast.Inspect(s.syntax, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.TypeSpec:
			add(node.Name)
		case *ast.FuncDecl:
			add(node.Name)
		}
		return true
	})
	return names
}

// changed returns the declarations that a change has touched.
func (s *source) changed(change fileChange) []Declaration {
	if s == nil {
		return nil
	}
	lines := s.linesWithCode()
	if !change.isUntracked {
		lines = slices.DeleteFunc(lines, func(line int) bool {
			_, isAdded := slices.BinarySearch(change.added, line)
			return !isAdded
		})
	}
	var found []Declaration
	add := func(d Declaration, node ast.Node) {
		first := s.lineOf(node.Pos())
		last := s.lineOf(node.End())
		d.File = s.path
		d.Lines = between(lines, first, last)
		d.Cuts = between(change.cuts, first, last-1)
		if len(d.Lines)+len(d.Cuts) > 0 {
			found = append(found, d)
		}
	}
	for _, declared := range s.syntax.Decls {
		switch declared := declared.(type) {
		case *ast.FuncDecl:
			add(Declaration{Name: functionName(declared), IsFunction: true}, declared)
		case *ast.GenDecl:
			for _, spec := range declared.Specs {
				if value, ok := spec.(*ast.ValueSpec); ok {
					add(Declaration{Name: value.Names[0].Name}, value)
				}
			}
		}
	}
	return found
}

// lineOf takes no notice of //line comments, as Git does not.
func (s *source) lineOf(pos token.Pos) int { return s.file.PositionFor(pos, false).Line }

// linesWithCode returns the lines that have more than brackets and comments, in order.
func (s *source) linesWithCode() []int {
	var tokens scanner.Scanner
	tokens.Init(s.file, s.text, nil, 0)
	var lines []int
	for {
		pos, kind, _ := tokens.Scan()
		switch kind {
		case token.EOF:
			return slices.Compact(lines)
		case token.SEMICOLON, token.COMMA, token.LBRACE, token.RBRACE, token.LPAREN, token.RPAREN:
		default:
			lines = append(lines, s.lineOf(pos))
		}
	}
}

// between returns those of some ascending lines that lie from first to last.
func between(lines []int, first, last int) []int {
	start, _ := slices.BinarySearch(lines, first)
	end, _ := slices.BinarySearch(lines, last+1)
	return slices.Clone(lines[start:max(start, end)])
}

// functionName leaves out type parameters.
func functionName(function *ast.FuncDecl) string {
	if function.Recv == nil || len(function.Recv.List) == 0 {
		return function.Name.Name
	}
	receiver := function.Recv.List[0].Type
	pointer, isPointer := receiver.(*ast.StarExpr)
	if isPointer {
		receiver = pointer.X
	}
	switch generic := receiver.(type) {
	case *ast.IndexExpr:
		receiver = generic.X
	case *ast.IndexListExpr:
		receiver = generic.X
	}
	if isPointer {
		return "(*" + types.ExprString(receiver) + ")." + function.Name.Name
	}
	return types.ExprString(receiver) + "." + function.Name.Name
}
