package verbs

import (
	"errors"
	"image"
	"os"
	"runtime/coverage"
	"slices"

	"github.com/ebipilot/ebipilot/internal/game/feedback"
	"github.com/ebipilot/ebipilot/internal/game/gestures"
	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// These bound what a probe reports of the last frame.
const (
	maxProbedTexts      = 100
	maxProbedTextLength = 80
	maxProbedPlaces     = 500
)

// These verbs are private. They serve explore and the measuring of coverage.
func init() {
	on(playProbe)
	on(saveCoverage)
}

func saveCoverage(_ *Game, _ request, p catalog.SaveCoverage) (struct{}, error) {
	if p.Dir == "" {
		return struct{}{}, coverage.WriteCountersDir(os.Getenv(catalog.EnvCoverDir))
	}
	return struct{}{}, errors.Join(coverage.WriteMetaDir(p.Dir), coverage.WriteCountersDir(p.Dir))
}

func playProbe(g *Game, r request, p probe.Play) (probe.Result, error) {
	conditions, err := feedback.ParseConditions(p)
	if err != nil {
		return probe.Result{}, err
	}
	questions := g.Process.Questions
	inputs := gestures.Timeline(g.Gestures, p.Ticks, p.Events)
	result := probe.Result{ReadsScreen: conditions.ReadScreen()}
	poll := func(ticks int64) (bool, error) {
		if ticks == 0 {
			// The Draw that was made up for may have panicked.
			if err := g.Loop.CanTick(); err != nil {
				return false, err
			}
			// What the game asked before this run does not count.
			questions.Take()
			if err := g.Tracker.Begin(p.Tracking()); err != nil {
				return false, stateError(err)
			}
			if err := g.Gestures.Start(inputs); err != nil {
				return false, err
			}
		}
		if err := inputs.Err(); err != nil {
			return false, err
		}
		result.Tick = g.Loop.Tick()
		if err := conditions.Check(g.Root, &result); err != nil {
			return false, stateError(err)
		}
		g.Tracker.Follow(g.Root, &result)
		settled := result.Broken != "" || result.Reached
		return ticks == p.Ticks || settled || (p.Curious && questions.Novel()), nil
	}
	r.looks = p.Look || result.ReadsScreen
	return await(g, r, poll, func() probe.Result {
		inputs.Stop()
		g.Tracker.End(g.Root, &result)
		addFeedback(&result, g, p)
		return result
	})
}

// addFeedback adds what a run has shown besides its conditions.
func addFeedback(result *probe.Result, g *Game, p probe.Play) {
	screen := g.Engine.Describe().Screen
	result.Hits = g.Coverage.SinceLastRead()
	result.Asked = g.Process.Questions.Take()
	result.Unhooked = g.Process.Questions.Unhooked()
	result.Screen = sizeOf(screen)
	result.Texts = probedTexts()
	if p.Goal != "" || len(p.Watched) > 0 {
		result.Places = probedPlaces(screen)
	}
	result.Totals = &probe.Totals{Blocks: g.Coverage.Total()}
	result.Totals.Draws, _ = g.Engine.DrawCounts()
	result.Totals.Random, _ = g.Process.Runtime.Drawn()
}

func probedTexts() []rpc.Label {
	lines := scene.Lines()
	var labels []rpc.Label
	for _, line := range lines[:min(len(lines), maxProbedTexts)] {
		line.Text = words.Clip(line.Text, maxProbedTextLength)
		labels = append(labels, labelOf(line))
	}
	return labels
}

func probedPlaces(screen image.Point) []probe.Place {
	draws, _ := scene.Draws()
	var places []probe.Place
	for _, draw := range draws {
		places = append(places, probe.PlaceOf(draw.Box, screen))
	}
	slices.Sort(places)
	places = slices.Compact(places)
	return places[:min(len(places), maxProbedPlaces)]
}
