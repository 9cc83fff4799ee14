package session

import (
	"path/filepath"

	"github.com/ebipilot/ebipilot/internal/host/history"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// Origin says which files a game is made from. Its paths are absolute.
type Origin struct {
	Source build.Source
	// Dir is the folder that the game runs in.
	Dir string
	// Files has those that its launch options name.
	Files []string
	// Page is the HTML file, or its folder, that a browser plays the game in. It is empty for ebipilot's own.
	Page string
}

// Origin returns that of the game which the options describe, without building it.
func (o Options) Origin() (Origin, error) {
	o, err := o.WithConfig()
	if err != nil {
		return Origin{}, err
	}
	source, err := build.SourceOf(o.Target, o.buildOptions())
	if err != nil {
		return Origin{}, err
	}
	if o.inModuleRoot && o.Dir == "" {
		o.Dir = o.project
	}
	return newOrigin(source, o.Options), nil
}

// ConfigPath returns where the config file for the options is, or would be. The file may be faulty.
func (o Options) ConfigPath() string {
	o, _ = o.WithConfig()
	return filepath.Join(o.project, script.ConfigFile)
}

// Origin returns that of a game that ebipilot has launched, and the executable that the game runs now.
func (s *Session) Origin() (_ Origin, executable string, _ error) {
	record := s.Record()
	if record.History == "" {
		return Origin{}, "", rpc.Errorf(rpc.KindRefused,
			`it is not known what this game was built from; start it with "ebipilot launch"`)
	}
	log, err := history.ReadLog(record.History)
	if err != nil {
		return Origin{}, "", err
	}
	return newOrigin(log.Spec.Program.Source, log.Spec.Options), log.Spec.Program.Executable, nil
}

func newOrigin(source build.Source, options launch.Options) Origin {
	// The target has been found, so there is a current folder.
	dir, _ := filepath.Abs(options.Dir)
	origin := Origin{Source: source, Dir: dir}
	launch.MoveFiles(options, func(path string) string {
		absolute, _ := filepath.Abs(path)
		origin.Files = append(origin.Files, absolute)
		return path
	})
	if options.Page != "" {
		origin.Page, _ = filepath.Abs(options.Page)
	}
	return origin
}
