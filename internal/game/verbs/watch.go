package verbs

import (
	"encoding/json"
	"fmt"

	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/rpc"
)

const maxSampleBytes = 32 << 20

var errTooManySamples = fmt.Errorf("the samples are over the limit of %d MiB; take smaller values, or fewer",
	maxSampleBytes>>20)

func init() { on(watch) }

// sampler reads the values at some paths.
type sampler struct {
	// texts has each path as the request spelled it.
	texts []string
	paths []state.Path
}

func newSampler(texts []string) sampler { return sampler{texts: texts, paths: parsePaths(texts)} }

// take returns the values by their paths. It belongs to the game loop.
func (s sampler) take(root *state.Game) (map[string]json.RawMessage, error) {
	values := map[string]json.RawMessage{}
	size := 0
	for i, path := range s.paths {
		value, err := path.Sample(root)
		if err != nil {
			return nil, stateError(err)
		}
		size += len(value)
		if size > maxSampleBytes {
			return nil, errTooManySamples
		}
		values[s.texts[i]] = value
	}
	return values, nil
}

func watch(g *Game, r request, p rpc.Watch) (rpc.WatchResult, error) {
	s := newSampler(p.Path)
	var samples []rpc.Sample
	size := 0
	addSample := func() error {
		values, err := s.take(g.Root)
		if err != nil {
			return err
		}
		for _, path := range p.Path {
			size += len(path) + len(values[path])
		}
		if size > maxSampleBytes {
			return errTooManySamples
		}
		samples = append(samples, rpc.Sample{Tick: g.Loop.Tick(), Values: values})
		return nil
	}
	poll := func(ticks int64) (bool, error) {
		if ticks%p.Every == 0 {
			if err := addSample(); err != nil {
				return false, err
			}
		}
		return ticks == p.Ticks, nil
	}
	return await(g, r, poll, func() rpc.WatchResult {
		return rpc.WatchResult{Reply: g.reply(), Paths: p.Path, Samples: samples}
	})
}
