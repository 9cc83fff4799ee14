package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// This file keeps a report's data beside its HTML, for "ebipilot ui". That could not trust HTML from a file.

// These are the names of the files.
const (
	ComparisonFile = "ebipilot-compare.json"
	SearchFile     = "ebipilot-explore.json"
)

const storedVersion = 1

// storedFile is the content of either file. It has a Comparison or a Search, and what their own JSON leaves out.
type storedFile struct {
	Version int `json:"version"`

	// The paths of Comparison's recordings are as in a Case. Films has one for each of its runs.
	Comparison *Comparison   `json:"comparison,omitempty"`
	Films      [][]FramePair `json:"films,omitempty"`

	// StageVisits has one for each stage of Search's map.
	Search      *Search `json:"search,omitempty"`
	StageVisits []Heat  `json:"stage_visits,omitempty"`
}

// Store writes ComparisonFile in the report's folder, which has the recordings.
func (c Comparison) Store(dir string) error {
	c.Runs = slices.Clone(c.Runs)
	file := storedFile{Comparison: &c, Films: make([][]FramePair, len(c.Runs))}
	for i, run := range c.Runs {
		if run.Difference == nil {
			continue
		}
		d := *run.Difference
		if d.Recording != "" {
			fromDir, err := filepath.Rel(dir, d.Recording)
			if err != nil {
				return err
			}
			d.Recording = filepath.ToSlash(fromDir)
		}
		c.Runs[i].Difference = &d
		file.Films[i] = d.Film
	}
	return file.write(filepath.Join(dir, ComparisonFile))
}

// Store writes SearchFile in the search's folder.
func (s Search) Store(dir string) error {
	file := storedFile{Search: &s}
	if s.Map != nil {
		for _, stage := range s.Map.Stages {
			file.StageVisits = append(file.StageVisits, stage.Visits)
		}
	}
	return file.write(filepath.Join(dir, SearchFile))
}

func (f storedFile) write(path string) error {
	f.Version = storedVersion
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	// The values that differ are shown as their JSON is written.
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(f); err != nil {
		return err
	}
	return disk.WriteAtomic(path, text.Bytes(), 0o644)
}

// Stored is a report that has been read back.
type Stored struct {
	Results
	dir  string
	race bool
}

// ReadStored reads a ComparisonFile or a SearchFile.
func ReadStored(path string) (Stored, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Stored{}, err
	}
	var file storedFile
	err = json.Unmarshal(data, &file)
	// The version is checked before the error, since a later version's fields may have other types.
	if file.Version > storedVersion {
		const format = "%s is of version %d, and this ebipilot reads version %d; it needs a later ebipilot"
		return Stored{}, fmt.Errorf(format, path, file.Version, storedVersion)
	}
	stored := Stored{dir: filepath.Dir(path), race: file.Search != nil && file.Search.Race}
	if err == nil {
		stored.Results, err = file.results()
	}
	if err != nil {
		return Stored{}, fmt.Errorf("%s is damaged (%w); run the command again, or remove the file", path, err)
	}
	return stored, nil
}

func (f storedFile) results() (Results, error) {
	switch {
	case f.Version != storedVersion:
		return Results{}, errors.New("it has no version")
	case f.Comparison != nil:
		return f.comparisonResults()
	case f.Search != nil:
		return f.searchResults()
	}
	return Results{}, errors.New("it has no results")
}

func (f storedFile) comparisonResults() (Results, error) {
	if len(f.Films) != len(f.Comparison.Runs) {
		return Results{}, errors.New("its films do not match its runs")
	}
	for i, run := range f.Comparison.Runs {
		if run.Difference != nil {
			run.Difference.Film = f.Films[i]
		}
	}
	return f.Comparison.results()
}

func (f storedFile) searchResults() (Results, error) {
	m := f.Search.Map
	if m == nil {
		return f.Search.results()
	}
	isWhole := len(m.Bounds) == len(m.Position) && len(m.Stages) == len(f.StageVisits)
	if !isWhole || m.Visits.isRagged() || slices.ContainsFunc(f.StageVisits, Heat.isRagged) {
		return Results{}, errors.New("a part of its map is missing")
	}
	for i, visits := range f.StageVisits {
		m.Stages[i].Visits = visits
	}
	return f.Search.results()
}

// Replay is how to see a case in a game.
type Replay struct {
	Title string
	// Script is a file.
	Script string
	// Tick is the one to look at, or 0 for the script's last.
	Tick int64
	// Race is set if the game needs the race detector.
	Race bool
}

// ReplayOf finds the case that has a script, which must be within the report's folder.
func (s Stored) ReplayOf(script string) (replay Replay, found bool) {
	file, err := filepath.Localize(script)
	if err != nil {
		return Replay{}, false
	}
	for _, section := range s.Sections {
		for _, c := range section.Cases {
			if c.Script == script {
				return Replay{Title: c.Title, Script: filepath.Join(s.dir, file), Tick: c.tick, Race: s.race}, true
			}
		}
	}
	return Replay{}, false
}
