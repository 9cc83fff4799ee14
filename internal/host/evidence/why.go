package evidence

import (
	"context"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// maxQuestions is how many of a condition's values are asked about.
	maxQuestions = 3
	// whyTimeout bounds the replays for all of them.
	whyTimeout = 30 * time.Second
)

// prepareQuestions reads what the failed check has read. A game that has moved on since is asked
// nothing, as a replay could not be checked against it.
func (e *Evidence) prepareQuestions(ctx context.Context, game *session.Session) {
	if e.Failure == nil || e.Failure.Tick != e.Tick {
		return
	}
	var calls []rpc.Why
	for _, path := range pathsIn(e.Failure.Expected) {
		calls = append(calls, rpc.Why{Path: path})
	}
	if pixel, ok := firstDifference(e.Failure.Difference, e.Screen); ok {
		calls = append(calls, rpc.Why{Pixel: &pixel})
	}
	for _, call := range calls {
		if len(e.questions) == maxQuestions {
			return
		}
		// A name in a condition may be a constant, which has no history.
		if question, err := game.Ask(ctx, call); err == nil {
			e.questions = append(e.questions, question)
		}
	}
}

// pathsIn returns the state paths that a condition reads, each once.
func pathsIn(condition string) []string {
	parsed, err := expr.ParseCondition(condition)
	if err != nil {
		return nil
	}
	var paths []string
	var visit func(*expr.Node)
	visit = func(n *expr.Node) {
		path := pathOf(n)
		if path == "" {
			for _, arg := range n.Args {
				visit(arg)
			}
		} else if !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	visit(parsed.Root)
	return paths
}

// pathOf returns a node as a path, or "" if it is none. An element of a loop, "it", has none.
func pathOf(n *expr.Node) string {
	if n.Kind == expr.CallNode && (n.Name == "len" || n.Name == "type") && pathOf(n.Args[0]) != "" {
		return n.Name + "(" + pathOf(n.Args[0]) + ")"
	}
	if n.Kind != expr.PathNode || len(n.Path.Segments) == 0 || (n.Path.Exporter == "" && n.Path.Segments[0] == "it") {
		return ""
	}
	return n.Path.String()
}

// firstDifference returns the first pixel at which a golden differs. ok is false if the picture
// that was compared is not the screen, as one after DrawFinalScreen need not be.
func firstDifference(d *rpc.Difference, screenPNG []byte) (pixel rpc.Point, ok bool) {
	if d == nil {
		return rpc.Point{}, false
	}
	marked, diffErr := golden.Read(d.Diff)
	actual, actualErr := golden.Read(d.Actual)
	screen, screenErr := picture.Decode(screenPNG)
	if diffErr != nil || actualErr != nil || screenErr != nil {
		return rpc.Point{}, false
	}
	origin := image.Pt(d.Region.X, d.Region.Y)
	shown, err := picture.Crop(screen, actual.Rect.Add(origin))
	if err != nil || (picture.Comparison{Tolerance: 1}).Compare(actual, shown).Pixels > 0 {
		return rpc.Point{}, false
	}
	for y := range actual.Rect.Dy() {
		for x := range actual.Rect.Dx() {
			if marked.RGBAAt(x, y) == picture.MarkedColor {
				return rpc.Point(origin.Add(image.Pt(x, y))), true
			}
		}
	}
	return rpc.Point{}, false
}

// Explain finds out why the failed check read what it did, by replaying the game that Gather has ended.
func (e *Evidence) Explain(ctx context.Context, game *session.Session) {
	ctx, cancel := context.WithTimeout(ctx, whyTimeout)
	defer cancel()
	var answers []string
	for _, question := range e.questions {
		result, err := game.Answer(ctx, question, whyTimeout)
		if err != nil && ctx.Err() != nil {
			e.note("The replays that were to say why were cut short.")
			break
		}
		if err != nil {
			e.note("A replay could not say why: %s", rpc.AsError(err, rpc.KindIO).Message)
			continue
		}
		text, _ := catalog.Of(question.Why).Text(question.Why, words.JSONOrNil(result)) // A result always decodes.
		answers = append(answers, strings.TrimPrefix(text, "OK: "))
	}
	e.Why = strings.Join(answers, "\n\n")
}
