package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// ignoreDirective starts a comment that silences a finding.
const ignoreDirective = "ebipilot:ignore"

// line is a line of a file.
type line struct {
	file   string
	number int
}

// silencedLines returns the lines that end with the directive, and those below one that stands alone.
func silencedLines(pass *analysis.Pass) map[line]bool {
	silenced := map[line]bool{}
	lineOf := func(pos token.Pos) line {
		at := pass.Fset.Position(pos)
		return line{at.Filename, at.Line}
	}
	for _, file := range sourceFiles(pass) {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if !strings.HasPrefix(strings.TrimLeft(comment.Text, "/* "), ignoreDirective) {
					continue
				}
				target := lineOf(comment.Pos())
				if !followsCode(file, comment, func(pos token.Pos) bool { return lineOf(pos) == target }) {
					target = lineOf(group.End())
					target.number++
				}
				silenced[target] = true
			}
		}
	}
	return silenced
}

// followsCode reports whether there is code before a comment on its line.
func followsCode(file *ast.File, comment *ast.Comment, isOnLine func(token.Pos) bool) bool {
	for node := range ast.Preorder(file) {
		switch node.(type) {
		case *ast.Comment, *ast.CommentGroup:
		default:
			if node.Pos() < comment.Pos() && isOnLine(node.Pos()) {
				return true
			}
		}
	}
	return false
}

// embeddedFiles returns the file that each variable with a go:embed directive holds. It leaves out file systems.
func embeddedFiles(pass *analysis.Pass) map[types.Object]string {
	files := map[types.Object]string{}
	note := func(doc *ast.CommentGroup, spec *ast.ValueSpec) {
		variable := pass.TypesInfo.Defs[spec.Names[0]]
		if doc == nil || variable == nil || typeID(variable.Type()) == "embed.FS" {
			return
		}
		for _, comment := range doc.List {
			if name, found := strings.CutPrefix(comment.Text, "//go:embed "); found {
				files[variable] = strings.Trim(name, " \"`")
			}
		}
	}
	for _, file := range sourceFiles(pass) {
		for _, declaration := range file.Decls {
			variables, isGeneral := declaration.(*ast.GenDecl)
			if !isGeneral || variables.Tok != token.VAR {
				continue
			}
			for _, spec := range variables.Specs {
				note(variables.Doc, spec.(*ast.ValueSpec))
				note(spec.(*ast.ValueSpec).Doc, spec.(*ast.ValueSpec))
			}
		}
	}
	return files
}
