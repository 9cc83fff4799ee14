package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"math/rand/v2"
	"slices"
	"strings"
)

// triesPerKind is how many refactorings of a kind are on offer, as some do not compile.
const triesPerKind = 8

// refactoring returns every refactoring of one kind in a file.
type refactoring func(g *game, file sourceFile) []change

var kinds = []refactoring{renameFields, addFields, reverseFields, renameTypes, renameFunctions, wrapBodies, addCounters}

// refactoringsOf returns a refactoring of each kind in turn, from some kind on, and then others.
func refactoringsOf(g *game, random *rand.Rand, first int) []change {
	var changes []change
	for i := range triesPerKind * len(kinds) {
		var candidates []change
		for _, file := range g.files {
			candidates = append(candidates, kinds[(first+i)%len(kinds)](g, file)...)
		}
		if len(candidates) > 0 {
			changes = append(changes, candidates[random.IntN(len(candidates))])
		}
	}
	return changes
}

// structType is a declared struct with at least two fields.
type structType struct {
	name   string
	fields *ast.FieldList
}

func structsIn(file sourceFile) []structType {
	var structs []structType
	for node := range ast.Preorder(file.syntax) {
		spec, isType := node.(*ast.TypeSpec)
		if !isType {
			continue
		}
		if body, isStruct := spec.Type.(*ast.StructType); isStruct && len(body.Fields.List) > 1 {
			structs = append(structs, structType{name: spec.Name.Name, fields: body.Fields})
		}
	}
	return structs
}

// functionsIn leaves out those whose names the runtime or the engine knows.
func functionsIn(file sourceFile) []*ast.FuncDecl {
	var functions []*ast.FuncDecl
	for _, declared := range file.syntax.Decls {
		function, isFunction := declared.(*ast.FuncDecl)
		if isFunction && function.Body != nil && !slices.Contains([]string{"main", "init", "String"}, function.Name.Name) {
			functions = append(functions, function)
		}
	}
	return functions
}

// renamed renames every identifier of one name, which changes nothing if the result compiles.
func (g *game) renamed(what, name string) change {
	c := change{description: fmt.Sprintf("rename %s `%s`", what, name), texts: map[string]string{}}
	for _, file := range g.files {
		var ends []token.Pos
		for node := range ast.Preorder(file.syntax) {
			if identifier, ok := node.(*ast.Ident); ok && identifier.Name == name {
				ends = append(ends, identifier.End())
			}
		}
		slices.Sort(ends)
		for _, end := range slices.Backward(ends) {
			file.text = g.replaced(file, end, end, "Renamed")
			c.texts[file.path] = file.text
		}
	}
	return c
}

func renameFields(g *game, file sourceFile) (changes []change) {
	for _, s := range structsIn(file) {
		// A decoder may go by the name of an exported field.
		for _, field := range s.fields.List {
			if len(field.Names) > 0 && (!field.Names[0].IsExported() || !g.imports("encoding/")) {
				changes = append(changes, g.renamed("the field", field.Names[0].Name))
			}
		}
	}
	return changes
}

func (g *game) imports(pathStart string) bool {
	return slices.ContainsFunc(g.files, func(file sourceFile) bool { return strings.Contains(file.text, `"`+pathStart) })
}

func renameTypes(g *game, file sourceFile) (changes []change) {
	for _, s := range structsIn(file) {
		changes = append(changes, g.renamed("the type", s.name))
	}
	return changes
}

func renameFunctions(g *game, file sourceFile) (changes []change) {
	for _, function := range functionsIn(file) {
		changes = append(changes, g.renamed("the function", function.Name.Name))
	}
	return changes
}

func addFields(g *game, file sourceFile) (changes []change) {
	for _, s := range structsIn(file) {
		start := s.fields.Opening + 1
		changes = append(changes, change{
			description: fmt.Sprintf("add a field to `%s`", s.name),
			texts:       map[string]string{file.path: g.replaced(file, start, start, "\n\taddedField [3]int32\n")},
		})
	}
	return changes
}

// reverseFields also adds a field, so that a literal without names does not compile.
func reverseFields(g *game, file sourceFile) (changes []change) {
	for _, s := range structsIn(file) {
		fields := []string{"{", "addedField bool"}
		for _, field := range slices.Backward(s.fields.List) {
			fields = append(fields, g.textOf(file, field))
		}
		text := g.replaced(file, s.fields.Opening, s.fields.Closing, strings.Join(fields, "\n\t")+"\n")
		changes = append(changes, change{
			description: fmt.Sprintf("reverse the fields of `%s`", s.name),
			texts:       map[string]string{file.path: text},
		})
	}
	return changes
}

// wrapBodies stands for extracting a function.
func wrapBodies(g *game, file sourceFile) (changes []change) {
	for _, function := range functionsIn(file) {
		if function.Type.Results == nil {
			body := function.Body
			text := g.replaced(file, body.Pos(), body.End(), "{\n\tfunc() "+g.textOf(file, body)+"()\n}")
			changes = append(changes, change{
				description: fmt.Sprintf("move the body of `%s` into a function literal", nameOf(function)),
				texts:       map[string]string{file.path: text},
			})
		}
	}
	return changes
}

// addCounters adds state that changes as the game plays.
func addCounters(g *game, file sourceFile) (changes []change) {
	for _, function := range functionsIn(file) {
		if function.Name.Name == "Update" {
			start := function.Body.Lbrace + 1
			text := g.replaced(file, start, start, "\n\taddedCounter++\n") + "\nvar addedCounter int\n"
			changes = append(changes, change{
				description: fmt.Sprintf("count the calls of `%s` in a new variable", nameOf(function)),
				texts:       map[string]string{file.path: text},
			})
		}
	}
	return changes
}
