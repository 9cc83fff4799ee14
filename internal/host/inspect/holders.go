package inspect

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/rpc"
)

// This file finds the state behind a sprite. A draw knows only its image, which many values may share.

const (
	// maxImagePaths is how many of the paths to an image are considered.
	maxImagePaths = 500
	// A holder is searched for a position to this depth, and in this many elements of each list.
	positionDepth = 3
	positionLimit = 4
)

// holdersOf returns the paths of the values that hold the image of a draw. If some of them have a position in the
// draw's box, it returns only those, the nearest to its middle first.
func holdersOf(ctx context.Context, game Game, draw Thing) []string {
	// A game that was built with an older release lacks this verb, and then has only the draw's own path.
	others, _ := Call(ctx, game, catalog.ImagePaths{Path: draw.Name, Limit: maxImagePaths})
	holders := []string{}
	for _, text := range append([]string{draw.Name}, others.Paths...) {
		path, err := expr.ParsePath(text)
		if err != nil {
			continue
		}
		if holder := holderOf(path).String(); !slices.Contains(holders, holder) {
			holders = append(holders, holder)
		}
	}
	if len(holders) > 1 {
		if placed := placedIn(ctx, game, holders, draw); len(placed) > 0 {
			holders = placed
		}
	}
	return holders[:min(len(holders), maxRelated)]
}

// holderOf returns the path of what an image belongs to, or its own if that would be the whole game.
func holderOf(path expr.Path) expr.Path {
	end := len(path.Segments) - 1
	// An image in a list is a frame or a variant, and belongs to what has the list.
	for end > 0 && isIndex(path.Segments[end]) {
		end--
	}
	if end < 1 {
		return path
	}
	// In enemies[3].sprite.image, the enemy says more than its sprite.
	if end > 2 && isIndex(path.Segments[end-2]) && !isIndex(path.Segments[end-1]) {
		end--
	}
	return path.Prefix(end)
}

func isIndex(segment string) bool {
	_, err := strconv.Atoi(segment)
	return err == nil
}

// placedIn returns the holders that have a position in a draw's box, the nearest to its middle first.
func placedIn(ctx context.Context, game Game, holders []string, draw Thing) []string {
	var placed []string
	distances := map[string]float64{}
	for _, holder := range holders {
		result, err := Call(ctx, game, rpc.State{Path: holder, Depth: positionDepth, Limit: positionLimit})
		var value any
		if err != nil || json.Unmarshal(result.Value, &value) != nil {
			continue
		}
		// A game that draws its world on an image of its own has positions on that.
		distance := min(distanceWithin(draw.Box, value), distanceWithin(draw.onTarget, value))
		if !math.IsInf(distance, 1) {
			placed = append(placed, holder)
			distances[holder] = distance
		}
	}
	slices.SortStableFunc(placed, func(a, b string) int { return cmp.Compare(distances[a], distances[b]) })
	return placed
}

// distanceWithin returns how near to a box's middle any x and y in a value are. It is +Inf if none are in the box.
func distanceWithin(box rpc.Box, value any) float64 {
	nearest := math.Inf(1)
	fields, _ := value.(map[string]any)
	for _, field := range fields {
		nearest = min(nearest, distanceWithin(box, field))
	}
	for _, names := range [][2]string{{"x", "y"}, {"X", "Y"}} {
		x, hasX := fields[names[0]].(float64)
		y, hasY := fields[names[1]].(float64)
		halfWidth := float64(box.Width) / 2
		halfHeight := float64(box.Height) / 2
		dx := math.Abs(x - float64(box.X) - halfWidth)
		dy := math.Abs(y - float64(box.Y) - halfHeight)
		// A box is rounded to whole pixels, and a position is not.
		if hasX && hasY && dx <= halfWidth+1 && dy <= halfHeight+1 {
			nearest = min(nearest, math.Hypot(dx, dy))
		}
	}
	return nearest
}
