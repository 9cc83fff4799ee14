package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"
	"runtime"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/events"
	"github.com/ebipilot/ebipilot/rpc"
)

const slowestShown = 5

func init() {
	on((*Agent).perf)
	on((*Agent).profile)
}

type measured struct {
	rpc.Reply
	ticks []tickMeasure
}

// measure runs ticks and returns their measures, or with none to run those
// that are kept.
func (a *Agent) measure(c caller, run, since int64) (measured, error) {
	return await(a, c, func(ticks int64) (measured, bool, error) {
		if ticks < run {
			return measured{}, false, nil
		}
		if run > 0 {
			since = max(since, a.tick.Load()-run+1)
		}
		return measured{a.now(), a.meter.since(since)}, true, nil
	})
}

func (a *Agent) perf(c caller, p rpc.Perf) (rpc.PerfResult, error) {
	m, err := a.measure(c, p.Ticks, p.Since)
	r := rpc.PerfResult{Reply: m.Reply, Ticks: len(m.ticks), Slowest: []rpc.TickTime{}}
	if err != nil || r.Ticks == 0 {
		return r, err
	}
	r.FromTick = m.ticks[0].tick
	r.UpdateMS = spread(m.ticks, func(t tickMeasure) float64 { return milliseconds(t.update.length) })
	r.DrawMS = spread(m.ticks, func(t tickMeasure) float64 { return milliseconds(t.draw.length) })
	r.Draws = spread(m.ticks, func(t tickMeasure) float64 { return float64(t.draws) })
	r.DrawCalls = spread(m.ticks, func(t tickMeasure) float64 { return float64(t.calls) })
	r.Allocs = spread(m.ticks, func(t tickMeasure) float64 { return float64(t.allocs) }).Mean
	r.AllocBytes = spread(m.ticks, func(t tickMeasure) float64 { return float64(t.bytes) }).Mean
	slices.SortStableFunc(m.ticks, func(x, y tickMeasure) int {
		return cmp.Compare(y.update.length+y.draw.length, x.update.length+x.draw.length)
	})
	for _, t := range m.ticks[:min(slowestShown, r.Ticks)] {
		r.Slowest = append(r.Slowest, rpc.TickTime{Tick: t.tick, UpdateMS: milliseconds(t.update.length), DrawMS: milliseconds(t.draw.length)})
	}
	return r, nil
}

// spread takes percentiles by nearest rank.
func spread(ticks []tickMeasure, measure func(tickMeasure) float64) rpc.Spread {
	values, sum := make([]float64, len(ticks)), 0.0
	for i, t := range ticks {
		values[i] = measure(t)
		sum += values[i]
	}
	slices.Sort(values)
	n := float64(len(values))
	rank := func(percent float64) float64 { return values[int(math.Ceil(percent*n/100))-1] }
	return rpc.Spread{Mean: sum / n, P50: rank(50), P95: rank(95), P99: rank(99), Max: rank(100)}
}

func (a *Agent) profile(c caller, p rpc.Profile) (rpc.ProfileResult, error) {
	var out bytes.Buffer
	if p.Kind == "cpu" {
		if err := pprof.StartCPUProfile(&out); err != nil {
			return rpc.ProfileResult{}, err
		}
	}
	m, err := measured{Reply: a.now()}, error(nil)
	if p.Ticks > 0 || p.Kind == "trace" {
		m, err = a.measure(c, p.Ticks, 0)
	}
	switch {
	case p.Kind == "cpu":
		pprof.StopCPUProfile()
	case err != nil:
	case p.Kind == "trace":
		err = json.NewEncoder(&out).Encode(traceOf(m.ticks))
	case p.Kind == "heap":
		runtime.GC() // The profile is as of the last collection.
		fallthrough
	default:
		err = pprof.Lookup(p.Kind).WriteTo(&out, 0)
	}
	if err != nil {
		return rpc.ProfileResult{}, err
	}
	path, err := save(p.Output, out.Bytes())
	if err != nil {
		return rpc.ProfileResult{}, err
	}
	return rpc.ProfileResult{Reply: m.Reply, Path: path}, nil
}

// traceEvent is an entry of the Trace Event Format, whose times are microseconds.
type traceEvent struct {
	Name     string           `json:"name"`
	Phase    string           `json:"ph"`
	Time     float64          `json:"ts"`
	Duration float64          `json:"dur,omitempty"`
	Process  int              `json:"pid"`
	Thread   int              `json:"tid"`
	Args     map[string]int64 `json:"args"`
}

func traceOf(ticks []tickMeasure) map[string][]traceEvent {
	trace := []traceEvent{}
	add := func(name, phase string, s span, args map[string]int64) {
		micros := func(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
		trace = append(trace, traceEvent{name, phase, micros(s.start), micros(s.length), 1, 1, args})
	}
	emitted, _ := events.Since(0, "")
	for _, t := range ticks {
		tick := map[string]int64{"tick": t.tick}
		if t.update.start == 0 {
			continue // It never returned.
		}
		add("Update", "X", t.update, tick)
		if t.draw.start != 0 {
			add("Draw", "X", t.draw, tick)
			add("draw calls", "C", span{start: t.draw.start}, map[string]int64{"calls": t.calls})
		}
		for ; len(emitted) > 0 && emitted[0].Tick <= t.tick; emitted = emitted[1:] {
			if emitted[0].Tick == t.tick {
				add(emitted[0].Name, "i", span{start: t.update.start}, tick)
			}
		}
	}
	return map[string][]traceEvent{"traceEvents": trace}
}
