package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/explore"
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/suite"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

const (
	// exploredPrefix begins the name of each script that a search makes.
	exploredPrefix = "explored-"
	// playShare is how long a search's scripts take to play once, as a part of the search's own time.
	playShare = 0.5
	// idleScript is the run for a game that cannot be searched, as when it crashes at once.
	idleScript = `{"version": "1.0", "commands": [{"step": {"ticks": 600}}]}`
)

// findScripts returns the user's scripts and recordings, and settles the game for those that name none.
func (j *job) findScripts() ([]string, error) {
	files, err := suite.FindRuns(j.Paths)
	if err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(files, func(file string) bool { return j.isLeftOver(file) || j.isFalseRecording(file) })
	switch {
	case len(files) == 0 && len(j.Paths) == 1 && j.Game.Target == "":
		j.Game.Target = j.Paths[0]
	case len(files) == 0 && len(j.Paths) > 1:
		return nil, fmt.Errorf("there is no script or recording in %s", words.JoinNames(j.Paths))
	}
	return files, nil
}

// isFalseRecording reports whether a file that the user has not named only looks like a recording, as a game's own may.
func (j *job) isFalseRecording(file string) bool {
	isNamed := slices.ContainsFunc(j.Paths, func(path string) bool { return filepath.Clean(path) == file })
	if isNamed || strings.HasSuffix(strings.ToLower(file), disk.ScriptSuffix) {
		return false
	}
	_, err := script.Load(file)
	if err != nil {
		j.result.Notes = append(j.result.Notes, "not played, as it is no recording: "+firstLine(err.Error()))
	}
	return err != nil
}

// isLeftOver reports whether a file is a script of an earlier comparison's search, which the user has not asked for.
func (j *job) isLeftOver(file string) bool {
	isNamed := slices.ContainsFunc(j.Paths, func(path string) bool {
		return filepath.Clean(path) == file || filepath.Clean(path) == filepath.Dir(file)
	})
	return !isNamed && j.isBesideReport(file)
}

// isBesideReport reports whether a file is one that a search saves in the report's folder.
func (j *job) isBesideReport(file string) bool {
	// If there is no current folder, no script has been found.
	folder, _ := filepath.Abs(filepath.Dir(file))
	reportFolder, _ := filepath.Abs(j.Report)
	return folder == reportFolder && strings.HasPrefix(filepath.Base(file), exploredPrefix)
}

func (j *job) addRun(ctx context.Context, file string) error {
	r := &run{}
	r.File = file
	var err error
	if file == "" {
		r.Name = "no input"
		r.steps, err = script.Parse(r.Name, []byte(idleScript))
	} else {
		r.Name = words.PrintableLine(filepath.ToSlash(file))
		r.steps, err = session.LoadScript(ctx, file)
	}
	if j.isBesideReport(file) {
		r.Name = strings.TrimSuffix(filepath.Base(file), ".json")
	}
	if err != nil {
		return err
	}
	if r.builds, err = j.build(ctx, r.steps); err != nil {
		return err
	}
	j.runs = append(j.runs, r)
	return nil
}

// explore has a search of the head make scripts, and returns their files. An empty name stands for idleScript.
func (j *job) explore(ctx context.Context) ([]string, error) {
	folder := cmp.Or(j.Keep, j.Report)
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	o := explore.Options{Game: j.gameFor(&script.Script{}), Jobs: j.Jobs, Shard: explore.Shard(j.Shard)}
	searchTime := cmp.Or(j.Explore, DefaultExploreTime)
	o.Time = searchTime
	if j.ExploreRuns > 0 {
		o.Time = j.Explore
		o.Runs = j.ExploreRuns
		o.Jobs = 1
	}
	covering, err := explore.Cover(ctx, o, absolute, time.Duration(playShare*float64(searchTime)))
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil || covering.Scripts == nil {
		reason := cmp.Or(err, errors.New("it was too short to play anything"))
		j.searchFailure = "the search made no script: " + firstLine(reason.Error())
		j.result.Notes = append(j.result.Notes, j.searchFailure)
		return []string{""}, nil
	}
	j.result.Explored = &report.Explored{Seconds: covering.Status.Seconds, Scripts: len(covering.Scripts), Dir: folder}
	files, err := j.saveExplored(folder, covering.Scripts)
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	return files, nil
}

// saveExplored adds scripts to the folder Keep, or else replaces those of the last search beside the report.
func (j *job) saveExplored(folder string, scripts [][]byte) ([]string, error) {
	prefix := exploredPrefix
	if j.Shard.Of > 0 {
		prefix += fmt.Sprint("shard", j.Shard.Index, "-")
	}
	suffix := disk.ScriptSuffix
	if j.Keep == "" {
		suffix = ".json"
	}
	pathOf := func(number int) string { return filepath.Join(folder, fmt.Sprint(prefix, number, suffix)) }
	for number := 1; j.Keep == "" && disk.Recording.Has(pathOf(number)); number++ {
		if err := os.Remove(pathOf(number)); err != nil {
			return nil, err
		}
	}
	var files []string
	for number := 1; len(files) < len(scripts); number++ {
		_, err := os.Lstat(pathOf(number))
		if err == nil {
			continue
		}
		if errors.Is(err, fs.ErrNotExist) {
			err = disk.Recording.Write(pathOf(number), scripts[len(files)])
		}
		if err != nil {
			return nil, err
		}
		files = append(files, pathOf(number))
	}
	return files, nil
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
