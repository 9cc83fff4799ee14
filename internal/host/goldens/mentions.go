package goldens

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// computedByShell matches a command or a step whose golden's name may be a variable, as in a Makefile or a workflow.
var computedByShell = regexp.MustCompile(`(?m)(ebipilot|\$\S+)\S*\s.*\bgolden\s.*[$%]|"golden"\s*:.*[$%]`)

// goldenCalls are the testkit's methods that take a golden's name first, and the type of the verb.
var goldenCalls = []string{"Golden", "GoldenImage", "GoldenText", "GoldenState"}

// source is a file that may use goldens.
type source struct {
	path string
	data []byte
	// text is data in lower case.
	text string
}

// isScript reports whether the file is a test, or looks like another script that has a golden.
func (s source) isScript() bool {
	name := strings.ToLower(s.path)
	isJSON := strings.HasSuffix(name, ".json") || strings.HasSuffix(name, ".jsonc")
	// The schema of scripts has both words too.
	looksLikeOne := isJSON && strings.Contains(s.text, `"commands"`) && strings.Contains(s.text, `"golden"`) &&
		!strings.HasSuffix(name, ".schema.json")
	return isTest(name) || looksLikeOne
}

// namesFile reports whether the source has the name of a golden's file, as one that embeds or clicks it does.
func (s source) namesFile(c candidate) bool {
	return hasWord(s.text, strings.ToLower(filepath.Base(c.file)))
}

// mayUse is for a file that is no script. Nothing says exactly what such a file uses, so it errs towards too much.
func (s source) mayUse() func(candidate) bool {
	if !strings.Contains(s.text, "golden") || strings.HasSuffix(s.path, ".schema.json") {
		return s.namesFile
	}
	reach := s.reachOfComputedNames()
	return func(c candidate) bool { return hasWord(s.text, c.name) || reach(c) }
}

// reachOfComputedNames returns the goldens that the source could mean by a name that it computes.
func (s source) reachOfComputedNames() func(candidate) bool {
	all := func(candidate) bool { return true }
	if filepath.Ext(s.path) != ".go" {
		if computedByShell.MatchString(s.text) {
			return all
		}
		return usesNone
	}
	if !s.computesNamesInGo() {
		return usesNone
	}
	// A test's goldens are below its folder, unless it moves or gives a folder. A helper's may be anywhere.
	leaves := strings.Contains(s.text, "chdir") || strings.Contains(s.text, protocol.Module+"/rpc")
	if leaves || !strings.HasSuffix(s.path, "_test.go") {
		return all
	}
	folder := keyOf(filepath.Dir(s.path))
	return func(c candidate) bool { return disk.IsWithin(c.key, folder) }
}

// computesNamesInGo reports whether Go code names one of goldenCalls other than to call it with a literal.
func (s source) computesNamesInGo() bool {
	file, err := parser.ParseFile(token.NewFileSet(), s.path, s.data, parser.SkipObjectResolution)
	if err != nil {
		return true
	}
	// A game may have a field or a color that is called Golden. Tests and their helpers import ebipilot.
	if !strings.HasSuffix(s.path, "_test.go") && !strings.Contains(s.text, protocol.Module+"/") {
		return false
	}
	withLiteral := map[ast.Node]bool{}
	for node := range ast.Preorder(file) {
		switch n := node.(type) {
		case *ast.CallExpr:
			if len(n.Args) > 0 {
				_, withLiteral[n.Fun] = n.Args[0].(*ast.BasicLit)
			}
		case *ast.SelectorExpr:
			if slices.Contains(goldenCalls, n.Sel.Name) && !withLiteral[n] {
				return true
			}
		}
	}
	return false
}

// hasWord reports whether text has a word that is not just part of a longer name.
func hasWord(text, word string) bool {
	isInName := func(i int) bool {
		return i >= 0 && i < len(text) && strings.IndexByte("abcdefghijklmnopqrstuvwxyz0123456789_", text[i]) >= 0
	}
	for from := 0; from < len(text); {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return false
		}
		start := from + i
		if !isInName(start-1) && !isInName(start+len(word)) {
			return true
		}
		from = start + 1
	}
	return false
}
