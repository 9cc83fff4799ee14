package build

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// inputsTemplate makes "go list" print a line for each package that can change, which is each one that
// does not come from a module version. A line has the package's folder and its files, separated by tabs.
const inputsTemplate = `{{if and .Module (or .Module.Main (and .Module.Replace (not .Module.Replace.Version)))}}` +
	"{{.Dir}}" +
	"{{range .GoFiles}}\t{{.}}{{end}}" +
	"{{range .CgoFiles}}\t{{.}}{{end}}" +
	"{{range .EmbedFiles}}\t{{.}}{{end}}" +
	"\n{{end}}"

// DeclareInputs looks at every source file of the program from this process.
//
// go test reuses a passing result until a file that the test process itself
// touched has changed. The game is read by other processes, so without this an
// edit to the game would leave its tests "ok (cached)".
func (p Program) DeclareInputs() {
	if !p.Built {
		return // Resolve has read the executable.
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		_, _ = os.Stat(filepath.Join(p.Root, name))
	}
	args := append([]string{"list", "-deps", "-f", inputsTemplate}, p.goArgs...)
	out, _ := p.goCommand.Run(context.Background(), args...) // The build has succeeded, so this has no reason to fail.
	for line := range strings.Lines(string(out)) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		dir, files := fields[0], fields[1:]
		_, _ = os.ReadDir(dir)
		for _, name := range files {
			_, _ = os.Stat(filepath.Join(dir, name))
		}
	}
}
