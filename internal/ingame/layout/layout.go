// Package layout has the names of the files that ebipilot keeps in a user's project,
// and says when they may be rewritten.
package layout

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
)

const (
	// Goldens is the default folder of goldens.
	Goldens = "testdata"
	// Results is the default folder for what a failure leaves.
	Results = "ebipilot-results"
	// ScriptSuffix ends the name of a script that is a test.
	ScriptSuffix = ".pilot.json"
)

// Golden returns the file of a golden.
func Golden(dir, name string) string { return filepath.Join(dir, name+".png") }

// Updating reports whether the environment asks for goldens to be written.
func Updating() (bool, error) {
	const name = "EBIPILOT_UPDATE"
	value := os.Getenv(name)
	update, err := strconv.ParseBool(value)
	if value != "" && err != nil {
		return false, fmt.Errorf("%s must be 1 or 0, not %q", name, value)
	}
	return update, nil
}
