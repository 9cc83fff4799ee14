package inspect

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// maxDraws is how many of the draws that touch a pixel are considered, from the front.
	maxDraws = 100
	// maxRelated is how many values are offered as the state behind a thing.
	maxRelated = 6
)

// Thing is a line of text or a draw, on the screen.
type Thing struct {
	rpc.Box
	// Kind is "text", or the kind of a draw.
	Kind string `json:"kind"`
	// Name is the text, or the name of the image that was drawn. It is empty for an image that has none.
	Name string `json:"name"`
	// File is what that image was decoded from, if that is known.
	File string `json:"file,omitempty"`

	// onTarget is a draw's box on the image that it was drawn on, which may not be the screen.
	onTarget rpc.Box
}

// ThingAt returns what a person would take a pixel to be part of, or nil if nothing was drawn there.
func ThingAt(ctx context.Context, game Game, at Position) (*Thing, error) {
	pixel := &rpc.Rect{X: at.X, Y: at.Y, Width: 1, Height: 1}
	text, err := Call(ctx, game, rpc.Text{Region: pixel})
	if err != nil {
		return nil, err
	}
	if len(text.Texts) > 0 {
		return &Thing{Box: text.Texts[0].Box, Kind: "text", Name: text.Texts[0].Text}, nil
	}
	scene, err := Call(ctx, game, rpc.Scene{Region: pixel, Limit: maxDraws})
	if err == nil && scene.Total > maxDraws {
		scene, err = Call(ctx, game, rpc.Scene{Region: pixel, Limit: maxDraws, Offset: scene.Total - maxDraws})
	}
	if err != nil {
		return nil, err
	}
	status, err := Call(ctx, game, rpc.Status{})
	return frontThing(scene.Draws, status.Screen), err
}

// frontThing passes over the large draws if there is a small one, since overlays and offscreen images cover everything.
func frontThing(draws []rpc.Draw, screen rpc.Size) *Thing {
	var large *Thing
	for _, draw := range slices.Backward(draws) {
		if draw.Screen == nil {
			continue
		}
		thing := &Thing{Box: *draw.Screen, Kind: draw.Kind, Name: cmp.Or(draw.Source, draw.Text), File: draw.File}
		thing.onTarget = draw.Box
		if strings.HasPrefix(draw.Source, "#") {
			// Such a number holds for only one listing.
			thing.Name = ""
		}
		if 4*thing.Width*thing.Height <= screen.Width*screen.Height {
			return thing
		}
		large = cmp.Or(large, thing)
	}
	return large
}

// Picked is what is known of the thing at a pixel without a replay.
type Picked struct {
	// Thing is nil if nothing was drawn there.
	Thing *Thing `json:"thing,omitempty"`
	// Locator is a script's step that clicks the thing, if it has a name of its own.
	Locator string `json:"locator,omitempty"`
	// Condition holds while the thing is on the screen. It is empty if the thing has no name.
	Condition string `json:"condition,omitempty"`
	// Related has the paths of the values that hold a sprite's image, or that a text could be showing.
	Related []string `json:"related"`
}

// Pick describes the thing at a pixel.
func Pick(ctx context.Context, game Game, at Position) (Picked, error) {
	thing, err := ThingAt(ctx, game, at)
	picked := Picked{Thing: thing, Related: []string{}}
	if err != nil || thing == nil || thing.Name == "" {
		return picked, err
	}
	// A game that was built with an older release lacks this verb, and then gets no locator.
	locator, _ := Call(ctx, game, catalog.LocatorAt{X: at.X, Y: at.Y})
	if locator != (catalog.Locator{}) {
		picked.Locator = `{"mouse": ` + string(words.JSONOrNil(locator)) + "}"
	}
	if thing.Kind == "text" {
		picked.Condition = "text(" + strconv.Quote(thing.Name) + ")"
		picked.Related, err = valuesShownIn(ctx, game, thing.Name)
		return picked, err
	}
	picked.Condition = "sprite(" + strconv.Quote(thing.Name) + ")"
	if thing.Name != thing.File {
		picked.Related = holdersOf(ctx, game, *thing)
	}
	return picked, nil
}

var numberPattern = regexp.MustCompile(`-?[1-9][0-9]*(\.[0-9]+)?|\b0\b`)

// valuesShownIn returns the paths whose value is a text, or one of its first few numbers.
func valuesShownIn(ctx context.Context, game Game, text string) ([]string, error) {
	const maxNumbers = 3
	paths := []string{}
	for _, part := range slices.Concat([]string{text}, numberPattern.FindAllString(text, maxNumbers)) {
		matches, err := find(ctx, game, part)
		if err != nil {
			return nil, err
		}
		for _, match := range matches {
			if isValue(match.Value, part) && !slices.Contains(paths, match.Path) {
				paths = append(paths, match.Path)
			}
		}
	}
	// A value that is near the root is the likelier to be one that a player is told of.
	slices.SortStableFunc(paths, func(a, b string) int { return cmp.Compare(depthOf(a), depthOf(b)) })
	return paths[:min(len(paths), maxRelated)], nil
}

// isValue reports whether JSON is a number that is written as a text, or a string that is that text.
func isValue(value json.RawMessage, text string) bool {
	var asString string
	return string(value) == text || json.Unmarshal(value, &asString) == nil && asString == text
}

func depthOf(path string) int { return strings.Count(path, ".") + strings.Count(path, "[") }
