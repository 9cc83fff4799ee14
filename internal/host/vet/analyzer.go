// Package vet finds common mistakes in a game's source, without building or running it.
//
// An analyzer sees one package at a time, but a game's Draw calls into many. So each of the module's
// packages gets a summary, which is passed on as a fact. The game's main package then has them all,
// and reports what it finds in any of them.
//
// Wherever the source leaves room for doubt, nothing is reported.
package vet

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

// Analyzer has all the checks. Its result is a *Report, which is nil for a package that is no game.
var Analyzer = &analysis.Analyzer{
	Name:       "ebitengine",
	Doc:        "find common mistakes in Ebitengine games",
	Run:        analyze,
	FactTypes:  []analysis.Fact{(*packageFact)(nil)},
	ResultType: reflect.TypeFor[*Report](),
	// A library that cannot be checked here, such as one that needs C headers, must not stop the game's check.
	RunDespiteErrors: true,
}

// packageFact is what is known of a package and of all that it imports. It repeats the facts of
// those, as go vet gives a package only the facts of its direct imports.
type packageFact struct {
	// Formats has the image formats that are registered.
	Formats []string
	// Summaries has one for each of the module's packages.
	Summaries []*summary
}

func (*packageFact) AFact() {}

func analyze(pass *analysis.Pass) (any, error) {
	fact := importFacts(pass)
	fact.Formats = append(fact.Formats, registeredFormats(pass)...)
	slices.Sort(fact.Formats)
	fact.Formats = slices.Compact(fact.Formats)

	var report *Report
	if isGamesOwn(pass) && len(pass.TypeErrors) == 0 {
		own := summarize(pass)
		fact.Summaries = append(fact.Summaries, own)
		report = examine(link(fact), own)
	}
	if report != nil {
		for _, finding := range report.Findings {
			diagnose(pass, finding)
		}
	}
	if pass.Pkg.Name() != "main" && len(fact.Formats)+len(fact.Summaries) > 0 {
		pass.ExportPackageFact(fact)
	}
	return report, nil
}

func importFacts(pass *analysis.Pass) *packageFact {
	all := &packageFact{}
	seen := map[string]bool{}
	for _, imported := range pass.Pkg.Imports() {
		var fact packageFact
		if !pass.ImportPackageFact(imported, &fact) {
			continue
		}
		all.Formats = append(all.Formats, fact.Formats...)
		for _, s := range fact.Summaries {
			if !seen[s.Path] {
				seen[s.Path] = true
				all.Summaries = append(all.Summaries, s)
			}
		}
	}
	return all
}

// isGamesOwn reports whether a package is in a module that is being worked on, or is one of the engine's examples.
func isGamesOwn(pass *analysis.Pass) bool {
	path := pass.Pkg.Path()
	if protocol.Within(path, protocol.EngineModule) {
		return protocol.Within(path, protocol.EngineModule+"/examples")
	}
	if path == "command-line-arguments" {
		// These are files that were named one by one.
		return true
	}
	return pass.Module != nil && pass.Module.Path != "" && pass.Module.Version == ""
}

// anyFormat stands for a format whose name is not a constant.
const anyFormat = "*"

// registeredFormats returns the names that a package gives to image.RegisterFormat.
func registeredFormats(pass *analysis.Pass) []string {
	if !slices.ContainsFunc(pass.Pkg.Imports(), func(p *types.Package) bool { return p.Path() == "image" }) {
		return nil
	}
	var formats []string
	for _, file := range sourceFiles(pass) {
		for node := range ast.Preorder(file) {
			call, isCall := node.(*ast.CallExpr)
			if !isCall || len(call.Args) == 0 {
				continue
			}
			callee := typeutil.StaticCallee(pass.TypesInfo, call)
			if callee == nil || callee.FullName() != "image.RegisterFormat" {
				continue
			}
			format := anyFormat
			if name := pass.TypesInfo.Types[call.Args[0]].Value; name != nil {
				format = constant.StringVal(name)
			}
			formats = append(formats, format)
		}
	}
	return formats
}

// sourceFiles returns a package's files without its tests, which go vet includes.
func sourceFiles(pass *analysis.Pass) []*ast.File {
	return slices.DeleteFunc(slices.Clone(pass.Files), func(file *ast.File) bool {
		return strings.HasSuffix(pass.Fset.Position(file.Package).Filename, "_test.go")
	})
}

// diagnose reports a finding to the driver. It may be in another package, whose files go vet has not
// parsed for this one, so its position is made up from a file of one byte.
func diagnose(pass *analysis.Pass, finding Finding) {
	file := pass.Fset.AddFile(finding.File, -1, 1)
	file.AddLineColumnInfo(0, finding.File, finding.Line, finding.Column)
	pass.Report(analysis.Diagnostic{
		Pos:      token.Pos(file.Base()),
		Category: string(finding.Check),
		Message:  finding.explanation(),
	})
}
