package agent

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/ebipilot/ebipilot/internal/game/events"
	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	defaultMatches = 100
	maxSampleBytes = 32 << 20
)

// These verbs have checked their paths and conditions.
func init() {
	on(func(a *Agent, c caller, p rpc.State) (rpc.StateResult, error) {
		return read(a, c, func(reply rpc.Reply) (rpc.StateResult, error) {
			r, err := a.state(p)
			r.Reply = reply
			return r, stateError(err)
		})
	})
	on((*Agent).set)
	on((*Agent).sampleTicks)
	on(func(a *Agent, _ caller, p rpc.Events) (rpc.EventsResult, error) {
		r := rpc.EventsResult{Reply: a.now(), Events: []rpc.Event{}}
		var list []events.Event
		list, r.Dropped = events.Since(p.Since, p.Name)
		for _, e := range list {
			r.Events = append(r.Events, rpc.Event(e))
		}
		return r, nil
	})
}

func parsePath(text string) state.Path {
	path, _ := state.ParsePath(text)
	return path
}

func parsePaths(texts []string) (paths []state.Path) {
	for _, text := range texts {
		paths = append(paths, parsePath(text))
	}
	return paths
}

func (a *Agent) state(p rpc.State) (r rpc.StateResult, err error) {
	path, limits := parsePath(p.Path).In(p.Name), state.Limits{Depth: p.Depth, Items: p.Limit}
	switch {
	case p.Find != "":
		var matches []state.Match
		if matches, r.Truncated, err = path.Find(a.root, p.Find, cmp.Or(p.Limit, defaultMatches)); err == nil {
			r.Value, err = json.Marshal(append([]state.Match{}, matches...))
		}
		return r, err
	case p.Selects():
		s := state.Selection{Fields: parsePaths(p.Fields), Offset: p.Offset, Limits: limits, Stats: p.Stats}
		if p.Where != "" {
			s.Where, _ = state.ParseCondition(p.Where)
		}
		out, err := path.Select(a.root, s)
		return rpc.StateResult{Value: out.Value, Truncated: out.Cut, Total: &out.Total, Matched: &out.Matched, Keys: out.Keys}, err
	}
	r.Value, r.Truncated, err = path.Snapshot(a.root, limits)
	if err != nil || !p.Tree || p.Path != "" || p.Name != "" {
		return r, err
	}
	r.Packages = map[string]json.RawMessage{}
	for _, name := range a.root.Packages() {
		var cut bool
		if r.Packages[name], cut, err = parsePath(name).Snapshot(a.root, limits); err != nil {
			return r, err
		}
		r.Truncated = r.Truncated || cut
	}
	return r, nil
}

// write does what a set asks for.
func (a *Agent) write(p rpc.Set) error {
	switch path := parsePath(p.Path).In(p.Name); {
	case p.Delete:
		return path.Delete(a.root)
	case p.Append:
		return path.Append(a.root, p.Value)
	default:
		return path.Set(a.root, p.Value)
	}
}

func (a *Agent) set(c caller, p rpc.Set) (rpc.StateResult, error) {
	path := parsePath(p.Path).In(p.Name)
	if p.Delete {
		path = path.Parent()
	}
	return read(a, c, func(reply rpc.Reply) (r rpc.StateResult, err error) {
		if r.Reply, err = reply, a.canAct(); err == nil {
			err = a.write(p)
		}
		if err != nil {
			return r, stateError(err)
		}
		a.noteCall(p, c.unrecorded)
		// The write may have moved the entry in a map's order, or out of reach.
		if r.Value, r.Truncated, err = path.Snapshot(a.root, state.Limits{}); err != nil {
			r.Value = json.RawMessage("null")
		}
		return r, nil
	})
}

func (a *Agent) sample(paths []state.Path) ([]json.RawMessage, error) {
	values, size := make([]json.RawMessage, len(paths)), 0
	for i, path := range paths {
		var err error
		if values[i], err = path.Sample(a.root); err != nil {
			return nil, stateError(err)
		}
		if size += len(values[i]); size > maxSampleBytes {
			return nil, errTooManySamples
		}
	}
	return values, nil
}

var errTooManySamples = fmt.Errorf("the samples are over the limit of %d MiB; take smaller values, or fewer", maxSampleBytes>>20)

func (a *Agent) sampleTicks(c caller, p rpc.Watch) (rpc.WatchResult, error) {
	paths, r, size := parsePaths(p.Path), rpc.WatchResult{Paths: p.Path}, 0
	return await(a, c, func(ticks int64) (rpc.WatchResult, bool, error) {
		if r.Reply = a.now(); ticks%p.Every == 0 {
			values, err := a.sample(paths)
			s := rpc.Sample{Tick: r.Tick, Values: map[string]json.RawMessage{}}
			for i, value := range values {
				s.Values[p.Path[i]], size = value, size+len(p.Path[i])+len(value)
			}
			if size > maxSampleBytes {
				err = errTooManySamples
			}
			if r.Samples = append(r.Samples, s); err != nil {
				return r, false, err
			}
		}
		return r, ticks == p.Ticks, nil
	})
}
