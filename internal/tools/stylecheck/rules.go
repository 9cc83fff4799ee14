package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxLineLength counts a tab as one character.
const maxLineLength = 120

// The rules, as they are reported.
const (
	ruleHeader       = "move this statement out of the header, which may only get what its condition tests"
	ruleAssignment   = "assign one thing to a line"
	ruleBoolMap      = "choose with an if, not with a map of bools"
	ruleLiteralIndex = "name this table, or use a switch"
	ruleFieldComment = "put a field's comment above it, as a sentence that names the field"
	ruleLineLength   = "the line is longer than 120 characters"
)

// problem is a place that breaks a rule.
type problem struct {
	position token.Position
	rule     string
}

// checker collects the problems of one file.
type checker struct {
	files    *token.FileSet
	problems []problem
	// unbreakable has the lines that may be of any length: struct tags and raw strings.
	unbreakable map[int]bool
}

func checkFile(path string, source []byte) ([]problem, error) {
	c := &checker{files: token.NewFileSet(), unbreakable: map[int]bool{}}
	file, err := parser.ParseFile(c.files, path, source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for node := range ast.Preorder(file) {
		c.checkNode(node)
	}
	for i, line := range strings.Split(string(source), "\n") {
		if utf8.RuneCountInString(line) > maxLineLength && !c.unbreakable[i+1] {
			c.problems = append(c.problems, problem{position: token.Position{Filename: path, Line: i + 1}, rule: ruleLineLength})
		}
	}
	slices.SortStableFunc(c.problems, func(a, b problem) int { return a.position.Line - b.position.Line })
	return c.problems, nil
}

func (c *checker) report(node ast.Node, rule string) {
	c.problems = append(c.problems, problem{position: c.files.Position(node.Pos()), rule: rule})
}

func (c *checker) checkNode(node ast.Node) {
	switch n := node.(type) {
	case *ast.IfStmt:
		if n.Init != nil && !getsWhatIsTested(n.Init, n.Cond) {
			c.report(n, ruleHeader)
		}
	case *ast.SwitchStmt:
		if n.Init != nil {
			c.report(n, ruleHeader)
		}
	case *ast.AssignStmt:
		if doesSeveralThings(n.Rhs) {
			c.report(n, ruleAssignment)
		}
	case *ast.MapType:
		if key, ok := n.Key.(*ast.Ident); ok && key.Name == "bool" {
			c.report(n, ruleBoolMap)
		}
	case *ast.IndexExpr:
		if _, ok := n.X.(*ast.CompositeLit); ok {
			c.report(n, ruleLiteralIndex)
		}
	case *ast.Field:
		if n.Comment != nil {
			c.report(n, ruleFieldComment)
		}
	case *ast.BasicLit:
		c.noteRawString(n)
	}
}

func (c *checker) noteRawString(literal *ast.BasicLit) {
	if !strings.HasPrefix(literal.Value, "`") {
		return
	}
	first := c.files.Position(literal.Pos()).Line
	last := c.files.Position(literal.End()).Line
	isTag := strings.HasPrefix(literal.Value, "`json:")
	if first == last && !isTag {
		return
	}
	for line := first; line <= last; line++ {
		c.unbreakable[line] = true
	}
}

// getsWhatIsTested accepts "if v, ok := f(); ok" and "if x.y, err = f(); err != nil".
func getsWhatIsTested(init ast.Stmt, condition ast.Expr) bool {
	assignment, ok := init.(*ast.AssignStmt)
	if !ok || len(assignment.Rhs) > 1 {
		return false
	}
	if assignment.Tok == token.DEFINE {
		return slices.ContainsFunc(assignment.Lhs, func(variable ast.Expr) bool { return mentions(condition, variable) })
	}
	last, ok := assignment.Lhs[len(assignment.Lhs)-1].(*ast.Ident)
	return ok && last.Name == "err" && mentions(condition, last)
}

func mentions(condition, variable ast.Expr) bool {
	wanted, ok := variable.(*ast.Ident)
	if !ok {
		return false
	}
	for node := range ast.Preorder(condition) {
		if name, ok := node.(*ast.Ident); ok && name.Name == wanted.Name {
			return true
		}
	}
	return false
}

// doesSeveralThings accepts a plain pair, such as a swap or "w, h := r.Dx(), r.Dy()".
func doesSeveralThings(values []ast.Expr) bool {
	return len(values) > 2 || len(values) == 2 && slices.ContainsFunc(values, doesWork)
}

// doesWork reports whether an expression builds something, or calls a function with arguments.
func doesWork(value ast.Expr) bool {
	for node := range ast.Preorder(value) {
		switch n := node.(type) {
		case *ast.CompositeLit, *ast.FuncLit:
			return true
		case *ast.CallExpr:
			if len(n.Args) > 0 && !isConversion(n) {
				return true
			}
		}
	}
	return false
}

var numberTypes = []string{"int", "int32", "int64", "uint32", "uint64", "float32", "float64"}

func isConversion(call *ast.CallExpr) bool {
	name, ok := call.Fun.(*ast.Ident)
	return ok && slices.Contains(numberTypes, name.Name)
}
