package build

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// inputsTemplate lists the folder and the files of each package that can
// change, which is each one that does not come from a module version.
const inputsTemplate = `{{if and .Module (or .Module.Main (and .Module.Replace (not .Module.Replace.Version)))}}` +
	`{{.Dir}}{{range .GoFiles}}	{{.}}{{end}}{{range .CgoFiles}}	{{.}}{{end}}{{range .EmbedFiles}}	{{.}}{{end}}{{"\n"}}{{end}}`

// DeclareInputs looks at every source file of the program from this process.
//
// go test reuses a passing result until a file that the test process itself
// touched has changed. The game is read by other processes, so without this an
// edit to the game would leave its tests "ok (cached)".
func (p Program) DeclareInputs() {
	if !p.Built {
		return // Resolve has read it.
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		_, _ = os.Stat(filepath.Join(p.Root, name))
	}
	// The build has succeeded, so this has no reason to fail.
	out, _ := p.goCommand.Run(context.Background(), slices.Concat([]string{"list", "-deps", "-f", inputsTemplate}, p.goArgs)...)
	for line := range strings.Lines(string(out)) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		_, _ = os.ReadDir(fields[0])
		for _, name := range fields[1:] {
			_, _ = os.Stat(filepath.Join(fields[0], name))
		}
	}
}
