package agent

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// probedTexts is how many lines of text, and how many values, a probe reports.
const probedTexts = 100

func init() { on((*Agent).probe) }

// Ask notes that the game has looked at a control of a device, or with -1 at all
// of them. Any goroutine may call it.
func Ask(device string, index int) { probe.Ask(probe.Device(device), index) }

// askHooksMissing is written only while packages initialise.
var askHooksMissing bool

// AskHooksMissing notes that the hooks that call Ask did not fit this engine. Call it
// while packages initialise.
func AskHooksMissing() { askHooksMissing = true }

// inquiry is a probe's conditions, and what they have come to.
type inquiry struct {
	probe.Result
	// There is at most one goal.
	invariants, watched, goals []*state.Condition
}

func (a *Agent) probe(c caller, p probe.Play) (probe.Result, error) {
	var q inquiry
	var failure error
	parse := func(texts ...string) (conditions []*state.Condition) {
		for _, text := range texts {
			condition, err := state.ParseCondition(text)
			if failure = cmp.Or(failure, err); err == nil {
				conditions, c.looks = append(conditions, condition), c.looks || condition.ReadsScreen()
			}
		}
		return conditions
	}
	if q.invariants, q.watched = parse(p.Invariants...), parse(p.Watched...); p.Goal != "" {
		q.goals = parse(p.Goal)
	}
	if failure != nil {
		return probe.Result{}, failure
	}
	line := a.timeline(rpc.Timeline{Ticks: p.Ticks, Events: p.Events})
	return await(a, c, func(ticks int64) (probe.Result, bool, error) {
		if ticks == 0 {
			probe.TakeAsked()
			if err := a.start(line); err != nil {
				return probe.Result{}, false, err
			}
		}
		q.Tick = a.tick.Load()
		err := cmp.Or(line.err, q.check(a.root))
		if over := ticks == p.Ticks || q.Broken != "" || q.Reached || p.Curious && probe.Novel(); err != nil || !over {
			return probe.Result{}, false, err
		}
		line.ticks = min(line.ticks, line.done) // What it has started goes on.
		q.Hits, q.Asked, q.Screen = a.counters.News(), probe.TakeAsked(), sizeOf(a.engine.Describe().Screen)
		q.Unhooked = askHooksMissing
		for _, l := range scene.Lines() {
			if l.Text = words.Clip(l.Text, 80); len(q.Texts) < probedTexts {
				q.Texts = append(q.Texts, labelOf(l))
			}
		}
		if p.Goal != "" || len(p.Watched) > 0 {
			q.Places = places(a.engine.Describe().Screen)
		}
		return q.Result, true, nil
	})
}

func places(screen image.Point) (list []probe.Place) {
	const most = 500
	draws, _ := scene.Draws()
	for _, d := range draws {
		list = append(list, probe.PlaceOf(d.Box, screen))
	}
	slices.Sort(list)
	list = slices.Compact(list)
	return list[:min(len(list), most)]
}

// check asks each condition. An invariant about something that is not there now is not broken.
func (q *inquiry) check(root *state.Game) error {
	ask := func(c *state.Condition, lows bool) (state.Verdict, error) {
		verdict, err := c.Check(state.Source{Root: root})
		verdict.Observe(func(name string, n float64) {
			if q.climb(name, false, n); lows {
				q.climb(name, true, -n)
			}
		}, func(name, value string) {
			if value = name + "=" + value; len(q.Values) < probedTexts && !slices.Contains(q.Values, value) {
				q.Values = append(q.Values, value)
			}
		})
		return verdict, stateError(err)
	}
	for _, c := range q.watched {
		if _, err := ask(c, false); err != nil {
			return err
		}
	}
	for _, c := range q.invariants {
		if verdict, err := ask(c, true); err != nil {
			return err
		} else if !verdict.Holds && verdict.Missing() == nil && q.Broken == "" {
			q.Broken = c.String()
		}
	}
	for _, c := range q.goals {
		verdict, err := ask(c, true)
		if q.Reached = verdict.Holds; err != nil {
			return err
		}
	}
	return nil
}

func (q *inquiry) climb(name string, low bool, height float64) {
	if math.IsNaN(height) || math.IsInf(height, 0) {
		return
	}
	peak := probe.Peak{Name: name, Low: low, Height: height, Tick: q.Tick, Holds: true}
	if i := slices.IndexFunc(q.Peaks, func(p probe.Peak) bool { return p.Name == name && p.Low == low }); i < 0 {
		q.Peaks = append(q.Peaks, peak)
	} else if height > q.Peaks[i].Height {
		q.Peaks[i] = peak
	} else {
		q.Peaks[i].Holds = height == q.Peaks[i].Height
	}
}
