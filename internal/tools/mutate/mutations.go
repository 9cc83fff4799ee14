package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/cover"
)

// swaps has the operator that takes the place of each. A comparison is negated, as moving its bound
// by one mostly changes nothing that play can show.
var swaps = map[token.Token]token.Token{
	token.ADD: token.SUB, token.SUB: token.ADD, token.MUL: token.ADD, token.QUO: token.MUL,
	token.ADD_ASSIGN: token.SUB_ASSIGN, token.SUB_ASSIGN: token.ADD_ASSIGN,
	token.INC: token.DEC, token.DEC: token.INC,
	token.LSS: token.GEQ, token.GEQ: token.LSS, token.GTR: token.LEQ, token.LEQ: token.GTR,
	token.EQL: token.NEQ, token.NEQ: token.EQL,
	token.LAND: token.LOR, token.LOR: token.LAND,
}

// edit replaces the text from one position to another.
type edit struct {
	from, to token.Pos
	text     string
}

// mutationsOf returns every mutation of a function's code that lies in a block which has run.
func mutationsOf(g *game, reached map[string][]cover.ProfileBlock) []change {
	var changes []change
	for _, file := range g.files {
		for _, declared := range file.syntax.Decls {
			function, isFunction := declared.(*ast.FuncDecl)
			if !isFunction || function.Body == nil {
				continue
			}
			end := endOfPlay(function.Body)
			for node := range ast.Preorder(function.Body) {
				e, ok := mutationOf(node)
				if ok && e.from < end && hasRun(reached[file.path], g.positions.Position(e.from)) {
					changes = append(changes, g.mutant(file, function, e))
				}
			}
		}
	}
	return changes
}

// endOfPlay returns where a function calls RunGame, or else its end. What follows runs only once play is over.
func endOfPlay(body *ast.BlockStmt) token.Pos {
	for node := range ast.Preorder(body) {
		if name, ok := node.(*ast.Ident); ok && strings.HasPrefix(name.Name, "RunGame") {
			return name.Pos()
		}
	}
	return body.End()
}

func (g *game) mutant(file sourceFile, function *ast.FuncDecl, e edit) change {
	line := g.positions.Position(e.from).Line
	text := g.replaced(file, e.from, e.to, e.text)
	code := strings.TrimSpace(strings.Split(text, "\n")[line-1])
	was := file.text[g.offset(e.from):g.offset(e.to)]
	description := fmt.Sprintf("%s:%d, `%s` to `%s` in `%s`", file.path, line, was, e.text, code)
	return change{
		description: strings.ReplaceAll(description, "|", `\|`),
		function:    nameOf(function),
		texts:       map[string]string{file.path: text},
	}
}

// mutationOf swaps an operator, adds 1 to a number, or flips a bool.
func mutationOf(node ast.Node) (e edit, ok bool) {
	swap := func(at token.Pos, operator token.Token) (edit, bool) {
		other, ok := swaps[operator]
		return edit{from: at, to: at + token.Pos(len(operator.String())), text: other.String()}, ok
	}
	switch node := node.(type) {
	case *ast.BinaryExpr:
		return swap(node.OpPos, node.Op)
	case *ast.AssignStmt:
		return swap(node.TokPos, node.Tok)
	case *ast.IncDecStmt:
		return swap(node.TokPos, node.Tok)
	case *ast.BasicLit:
		number, err := strconv.ParseFloat(node.Value, 64)
		text := strconv.FormatFloat(number+1, 'f', -1, 64)
		if node.Kind == token.FLOAT && !strings.Contains(text, ".") {
			text += ".0"
		}
		return edit{from: node.Pos(), to: node.End(), text: text}, err == nil
	case *ast.Ident:
		isBool := node.Name == "true" || node.Name == "false"
		return edit{from: node.Pos(), to: node.End(), text: strconv.FormatBool(node.Name != "true")}, isBool
	}
	return edit{}, false
}

func hasRun(blocks []cover.ProfileBlock, at token.Position) bool {
	return slices.ContainsFunc(blocks, func(b cover.ProfileBlock) bool {
		isAfterStart := at.Line > b.StartLine || at.Line == b.StartLine && at.Column >= b.StartCol
		isBeforeEnd := at.Line < b.EndLine || at.Line == b.EndLine && at.Column < b.EndCol
		return b.Count > 0 && isAfterStart && isBeforeEnd
	})
}

// nameOf returns a function's name as a suspect has it, unless its receiver has type parameters.
func nameOf(function *ast.FuncDecl) string {
	if function.Recv == nil {
		return function.Name.Name
	}
	receiver := types.ExprString(function.Recv.List[0].Type)
	if strings.HasPrefix(receiver, "*") {
		receiver = "(" + receiver + ")"
	}
	return receiver + "." + function.Name.Name
}
