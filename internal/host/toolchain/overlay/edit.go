package overlay

import (
	"bytes"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
)

// edit changes some files of the standard library. No edit adds or removes a
// line, so that tracebacks and debuggers stay right.
type edit struct {
	// files is a pattern for path.Match.
	files string
	// find is a regular expression.
	find string
	// replace takes the place of each match. In it, $0 stands for the match.
	replace string
}

// atStart puts code at the start of a function, which is given as far as its name.
func atStart(file, function, code string) edit {
	return edit{
		files:   file,
		find:    `(?m)^func ` + regexp.QuoteMeta(function) + `\(.*\{$`,
		replace: "$0 " + code + ";",
	}
}

// replaceText replaces every occurrence of a text.
func replaceText(files, text, replacement string) edit {
	return edit{
		files:   files,
		find:    regexp.QuoteMeta(text),
		replace: replacement,
	}
}

// addField adds a field at the end of a struct.
func addField(file, structure, declaration string) edit {
	return edit{
		files:   file,
		find:    `(?ms)^(type ` + structure + ` struct \{$.*?^)\}$`,
		replace: "${1}" + declaration + " }",
	}
}

// importPackage adds an import after the package clause.
func importPackage(file, importPath string) edit {
	return edit{
		files:   file,
		find:    `(?m)^package \w+$`,
		replace: `$0; import "` + importPath + `"`,
	}
}

// importSys imports the package that callerPC needs.
func importSys(file string) edit { return importPackage(file, "internal/runtime/sys") }

// takeRandFrom makes a package get its random numbers from another of the runtime's functions.
func takeRandFrom(files, function string) edit {
	const directive = "//go:linkname runtime_rand runtime."
	return replaceText(files, directive+"rand", directive+function)
}

// apply makes the edit in each of its files that has a place for it, and puts those in changes.
// It is an error if none has.
func (e edit) apply(src fs.FS, changes fork.Files) error {
	find := regexp.MustCompile(e.find)
	found := false
	for _, name := range sourceFiles(src, e.files) {
		text, changed := changes[name]
		if !changed {
			stock, err := fs.ReadFile(src, name)
			if err != nil {
				return err
			}
			text = bytes.ReplaceAll(stock, []byte("\r\n"), []byte("\n"))
		}
		if find.Match(text) {
			changes[name] = find.ReplaceAll(text, []byte(e.replace))
			found = true
		}
	}
	if !found {
		return fmt.Errorf("%s is not as expected", e.files)
	}
	return nil
}

// sourceFiles returns the files that match a pattern, apart from tests.
func sourceFiles(src fs.FS, pattern string) []string {
	// Glob fails only for a malformed pattern, and those of the edits are well formed.
	names, _ := fs.Glob(src, pattern)
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
}
