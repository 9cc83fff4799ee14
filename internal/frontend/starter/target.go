package starter

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// checkTarget refuses a path that leads nowhere. Any other name may be an import path.
func checkTarget(target string) error {
	_, err := os.Stat(target)
	if err != nil && (strings.HasPrefix(target, ".") || filepath.IsAbs(target)) {
		return fmt.Errorf("%s does not exist", target)
	}
	return nil
}

// targetFrom returns a target as a file in dir must name it.
func targetFrom(dir, target string) (string, error) {
	if _, err := os.Stat(target); err == nil {
		return pathFrom(dir, target)
	}
	// An import path is the same from every folder.
	return target, nil
}

// pathFrom returns a relative path from dir that starts with a dot, so that it is not taken for an import path.
func pathFrom(dir, path string) (string, error) {
	from, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	to, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	relative, err := filepath.Rel(from, to)
	if !strings.HasPrefix(relative, ".") {
		relative = "./" + relative
	}
	return filepath.ToSlash(relative), err
}

// findGame returns the folder of a game under the current one, or "." if there is none.
// Unless there is exactly one game, it tells the user what it chose.
func findGame(ctx context.Context, say func(string)) string {
	games := listGames(ctx)
	if len(games) == 0 {
		say("no Ebitengine game was found here, so the target is this folder; change that in the script and the config file")
		return "."
	}
	if len(games) > 1 {
		say(fmt.Sprintf("there are %d games here, and the script plays %s", len(games), games[0]))
	}
	return games[0]
}

// Targets returns the games under the current folder, as a command there would name them.
func Targets(ctx context.Context) []string {
	targets := []string{}
	for _, dir := range listGames(ctx) {
		if target, err := pathFrom(".", dir); err == nil {
			targets = append(targets, target)
		}
	}
	return targets
}

// listGames returns the folders of the programs under the current one that link the engine.
// It ignores errors, because the first test will say what is wrong with the project.
func listGames(ctx context.Context) []string {
	out, _ := gocmd.Go{}.Run(ctx, "list", "-e", "-json=Name,Dir,Deps", "./...")
	decoder := json.NewDecoder(bytes.NewReader(out))
	var games []string
	for {
		var pkg struct {
			Name, Dir string
			Deps      []string
		}
		if err := decoder.Decode(&pkg); err != nil {
			return games
		}
		if pkg.Name == "main" && slices.Contains(pkg.Deps, protocol.EngineModule) {
			games = append(games, pkg.Dir)
		}
	}
}
