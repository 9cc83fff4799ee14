// Package gotest writes a recording as a Go test on the testkit.
//
// It starts from the recording's script, so that the two always play the same run.
package gotest

import (
	"bytes"
	"fmt"
	"go/format"
	"maps"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/script"
)

// testFormat takes the package's name, the imports, the test's name, the arguments of Launch, and the steps.
const testFormat = `package %s

import (
%s)

// This test was recorded by ebipilot. It is yours to edit.
func %s(t *testing.T) {
	game := testkit.Launch(t, %s)
%s}
`

// checkFunc comes before the steps. It is local to the test, so that a package can have many such files.
const checkFunc = `must := func(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

`

// writer writes one file, and keeps the imports that it needs.
type writer struct {
	imports map[string]bool
}

// source returns a file with one test that plays a script, in a project whose config file has some defaults.
// The file is for the folder that the script's paths start from.
func source(s *script.Script, defaults script.Launch, packageName, testName string) ([]byte, error) {
	w := &writer{imports: map[string]bool{"testing": true, protocol.Module + "/testkit": true}}
	launch := w.launchArguments(*s.Launch, defaults)
	var steps strings.Builder
	steps.WriteString(checkFunc)
	// A recording has no repeats.
	for params := range s.Calls() {
		fmt.Fprintf(&steps, "must(game.%s)\n", w.call(params))
	}
	// As for a script, a game that has crashed by the end fails the test.
	steps.WriteString("must(game.Shutdown())\n")
	return format.Source(fmt.Appendf(nil, testFormat, packageName, w.importLines(), testName, launch, &steps))
}

// importLines puts the standard library first.
func (w *writer) importLines() []byte {
	var standard, others bytes.Buffer
	for _, path := range slices.Sorted(maps.Keys(w.imports)) {
		group := &standard
		if protocol.Within(path, protocol.Module) {
			group = &others
		}
		fmt.Fprintf(group, "%q\n", path)
	}
	return fmt.Appendf(nil, "%s\n%s", &standard, &others)
}
