package goldens

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
)

// Settle brings a results folder up to date with a run of tests, each of which sees only its own folder.
// It removes what earlier runs have left pending for the goldens that this one has checked, and it marks
// the goldens that failed in one step but passed in another. matches has, by the absolute path that
// renderers share, a step in which each golden has passed.
func Settle(results string, run report.Run, matches map[string]string) error {
	matchedIn := map[string]string{}
	checked := map[string]bool{}
	for path, step := range matches {
		matchedIn[golden.PendingName(path)] = step
		checked[golden.PendingName(path)] = true
	}
	var own []string
	var errs []error
	for _, test := range run.Tests {
		for _, file := range test.PendingFiles() {
			own = append(own, file)
			checked[filepath.Base(file)] = true
			if step := matchedIn[filepath.Base(file)]; step != "" {
				errs = append(errs, markShared(file, step))
			}
		}
	}
	results, _ = filepath.Abs(results) // Scripts have been found, so there is a current folder.
	for _, folder := range golden.PendingFolders(results) {
		entries, _ := os.ReadDir(folder) // There is none unless something has failed.
		for _, entry := range entries {
			file := filepath.Join(folder, entry.Name())
			info, err := entry.Info()
			// A newer file is that of another shard, which runs beside this one.
			if checked[entry.Name()] && err == nil && info.ModTime().Before(run.Started) && !slices.Contains(own, file) {
				_ = os.Remove(file) // That shard may have removed it first.
			}
		}
	}
	return errors.Join(errs...)
}

func markShared(file, step string) error {
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		// The two steps name the same results folder, and the one that passed came last.
		return nil
	}
	if err != nil {
		return err
	}
	r := parseRecord(file, data)
	if r.err != nil {
		return r.err
	}
	r.MatchedIn = step
	return r.Save(file)
}
