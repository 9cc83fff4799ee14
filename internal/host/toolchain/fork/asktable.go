package fork

import (
	"fmt"
	"strings"

	"golang.org/x/mod/semver"
)

// askTableFile is the added file that lists the Ask hooks. It describes its own columns.
const askTableFile = "internal/pilot/ask_hooks.txt"

// askHook is a call of pilot.Ask at the start of one of the engine's functions that
// read input. It tells explore which controls the game looks at.
type askHook struct {
	// dir is the package's folder in the engine.
	dir string
	// function is a function's name, or Type.Method.
	function string
	// device names a constant of the engine's added package pilot.
	device string
	// indexType names the type of the parameter that says which control is read. It is
	// empty for a function that reads all of a device's controls.
	indexType string
}

// askHooks returns the rows of the table that apply to the set's minor. The patches of
// release 0.3.0, which a game may require, have no table: their hooks.patch has the calls.
func (s *Set) askHooks() ([]askHook, error) {
	var hooks []askHook
	for i, line := range strings.Split(string(s.Added[askTableFile]), "\n") {
		row, _, _ := strings.Cut(line, "#")
		columns := strings.Fields(row)
		if len(columns) == 0 {
			continue
		}
		if len(columns) != 5 || !isMinorOrDash(columns[4]) {
			const format = "%s:%d: a row must have a package, a function, a device, an index and a first minor"
			return nil, fmt.Errorf(format, askTableFile, i+1)
		}
		since := columns[4]
		if since != "-" && semver.Compare(s.Minor, since) < 0 {
			continue
		}
		hook := askHook{
			dir:      columns[0],
			function: columns[1],
			device:   columns[2],
		}
		if columns[3] != "-" {
			hook.indexType = columns[3]
		}
		hooks = append(hooks, hook)
	}
	return hooks, nil
}

func isMinorOrDash(column string) bool { return column == "-" || semver.IsValid(column) }
