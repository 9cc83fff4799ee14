package verbs

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxGoldenState is how many bytes of JSON a golden of state may be made of.
const maxGoldenState = 2 << 20

// reading is the lines of a golden, as the game has them at one tick.
type reading struct {
	reply rpc.Reply
	lines []string
}

// checkLines checks a golden of text or state.
func checkLines(g *Game, r request, p rpc.Golden) (rpc.GoldenResult, error) {
	actual, err := readLines(g, r, p)
	if err != nil {
		return rpc.GoldenResult{}, err
	}
	for i, line := range actual.lines {
		actual.lines[i] = strings.TrimSpace(words.PrintableLine(line))
	}
	result, err := g.Process.Files.CheckLines(p, actual.lines)
	result.Reply = actual.reply
	if err == nil {
		noteGolden(g, r, p, actual.reply.Tick)
	}
	return result, err
}

func readLines(g *Game, r request, p rpc.Golden) (reading, error) {
	if p.Text {
		return readPicture(g, r, func() (reading, error) {
			return reading{reply: g.reply(), lines: textLines(p)}, nil
		})
	}
	return read(g, r, func() (reading, error) {
		lines, err := stateLines(g.Root, p)
		return reading{reply: g.reply(), lines: lines}, stateError(err)
	})
}

// textLines returns the screen's lines in quotes, without their boxes, so that text may move.
// It belongs to the game loop.
func textLines(p rpc.Golden) []string {
	var lines []string
	for _, line := range scene.Lines() {
		masked := slices.ContainsFunc(p.Mask, func(mask rpc.Rect) bool { return inRegion(line.Box, &mask) })
		if inRegion(line.Box, p.Region) && !masked {
			lines = append(lines, string(words.JSONOrNil(line.Text)))
		}
	}
	return lines
}

// stateLines belongs to the game loop.
func stateLines(root *state.Game, p rpc.Golden) ([]string, error) {
	ignored, _ := expr.ParsePatterns(p.Ignore) // The verb has checked them.
	reader := &stateReader{root: root, labels: state.NewLabels(root)}
	flat := statetree.Flat{Read: reader.read, Types: reader.labels.Types, Ignore: ignored}
	var lines []string
	for _, path := range parsePaths(p.State) {
		targets, err := targetsOf(root, path)
		if err != nil {
			return nil, err
		}
		for _, target := range targets {
			rendered, err := flat.Lines(expr.Path(target))
			if err != nil {
				return nil, err
			}
			lines = append(lines, rendered...)
		}
	}
	if len(lines) == 0 {
		return nil, rpc.Errorf(rpc.KindRefused, "ignore leaves nothing of %s to compare", words.JoinNames(p.State))
	}
	return lines, nil
}

// stateReader reads the values of one golden.
type stateReader struct {
	root   *state.Game
	labels *state.Labels
	// size counts the bytes so far.
	size int
}

// read is that of a statetree.Flat.
func (r *stateReader) read(at expr.Path, shallow bool) (json.RawMessage, error) {
	limits := state.Limits{Items: maxGoldenState, Labels: r.labels}
	if shallow {
		limits.Depth = 1
	}
	value, cut, err := state.Path(at).Snapshot(r.root, limits)
	if err != nil {
		return nil, err
	}
	// A list or a map that Items has cut is over the limit of size too.
	r.size += len(value)
	if r.size > maxGoldenState || (cut && !shallow) {
		const cure = "give paths inside it, or ignore its fields that lead to assets or to the rest of the game"
		return nil, fmt.Errorf("%s is too large or too deep for a golden; %s", at, cure)
	}
	return value, nil
}

// targetsOf returns the path of each value that [*] picks. A path that picks none, or has no [*], stands for itself.
func targetsOf(root *state.Game, path state.Path) ([]state.Path, error) {
	if !path.PicksMany() {
		return []state.Path{path}, nil
	}
	targets, err := path.Targets(root)
	if len(targets) == 0 {
		targets = []state.Path{path}
	}
	return targets, err
}
