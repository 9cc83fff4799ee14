package disk

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
)

const (
	// GoldensDir is the default folder of goldens.
	GoldensDir = "testdata"
	// ResultsDir is the default folder for what a failure leaves.
	ResultsDir = "ebipilot-results"
	// ScriptSuffix ends the name of a script that is a test.
	ScriptSuffix = ".pilot.json"
)

// GoldenPath returns the file of a golden.
func GoldenPath(dir, name string) string { return filepath.Join(dir, name+".png") }

// UpdatingGoldens reports whether the environment asks for goldens to be written.
func UpdatingGoldens() (bool, error) {
	const name = "EBIPILOT_UPDATE"
	value := os.Getenv(name)
	update, err := strconv.ParseBool(value)
	if value != "" && err != nil {
		return false, fmt.Errorf("%s must be 1 or 0, not %q", name, value)
	}
	return update, nil
}
