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
	// FailedSuffix ends the name of a test's folder in ResultsDir, and marks it as one that is ebipilot's to empty.
	FailedSuffix = ".failed"
	// ScriptSuffix ends the name of a script that is a test.
	ScriptSuffix = ".pilot.json"
)

// envUpdate is the environment variable that asks for goldens to be written.
const envUpdate = "EBIPILOT_UPDATE"

// GoldenKind is what a golden holds.
type GoldenKind string

// The kinds of golden.
const (
	PictureGolden GoldenKind = "picture"
	TextGolden    GoldenKind = "text"
	StateGolden   GoldenKind = "state"
)

// GoldenKinds has every kind of golden.
var GoldenKinds = []GoldenKind{PictureGolden, TextGolden, StateGolden}

// GoldenKindOf returns the kind that the fields "text" and "state" of the verb golden ask for.
func GoldenKindOf(text bool, state []string) GoldenKind {
	switch {
	case text:
		return TextGolden
	case len(state) > 0:
		return StateGolden
	}
	return PictureGolden
}

// Suffix returns what follows the name in the file of such a golden.
func (k GoldenKind) Suffix() string {
	if k == PictureGolden {
		return ".png"
	}
	return "." + string(k) + ".txt"
}

// GoldenPath returns the file of the golden with this name in the folder dir.
func GoldenPath(dir, name string, kind GoldenKind) string {
	return filepath.Join(dir, name+kind.Suffix())
}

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

// IsWithin reports whether a path is a folder, or below it. It goes by the names alone, and follows no link.
func IsWithin(path, folder string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}
