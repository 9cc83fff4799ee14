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
	// ResultsDir is the default folder for the files that explain a failure.
	ResultsDir = "ebipilot-results"
	// ScriptSuffix ends the name of a script that is a test.
	ScriptSuffix = ".pilot.json"
)

// envUpdate is the environment variable that asks for goldens to be written.
const envUpdate = "EBIPILOT_UPDATE"

// GoldenPath returns the file of the golden with this name in the folder dir.
func GoldenPath(dir, name string) string { return filepath.Join(dir, name+".png") }

// UpdatingGoldens reports whether the environment asks for goldens to be written.
func UpdatingGoldens() (bool, error) {
	value := os.Getenv(envUpdate)
	if value == "" {
		return false, nil
	}
	update, err := strconv.ParseBool(value)
	if err != nil {
		return false, fmt.Errorf("%s must be 1 or 0, not %q", envUpdate, value)
	}
	return update, nil
}
