package agent

import (
	"encoding/json"
	"errors"
	"math"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/determinism"
	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const defaultWaitTimeout = 10 * time.Second

func init() {
	on(func(a *Agent, c caller, _ rpc.Pause) (rpc.Ack, error) { return a.step(c, rpc.Step{}) })
	on((*Agent).resume)
	on((*Agent).step)
	on((*Agent).speed)
	on((*Agent).delay)
	on((*Agent).wait)
}

func (a *Agent) resume(c caller, _ rpc.Resume) (rpc.Ack, error) {
	return ack(read(a, c, func(reply rpc.Reply) (rpc.Reply, error) {
		err := a.canTick()
		if err == nil && a.paused.Swap(false) {
			a.pace.restart()
			determinism.SetPaced(true)
		}
		return reply, err
	}))
}

func (a *Agent) step(c caller, p rpc.Step) (rpc.Ack, error) {
	return ack(a.perform(c, &task{poll: func(ticks int64) (bool, error) {
		if ticks == 0 {
			a.paused.Store(true)
			a.driven.Store(true)
			determinism.SetPaced(false)
		}
		return ticks == p.Ticks, nil
	}}))
}

func (a *Agent) speed(c caller, p rpc.Speed) (rpc.SpeedResult, error) {
	return read(a, c, func(reply rpc.Reply) (rpc.SpeedResult, error) {
		if p.TPS != nil {
			if err := a.canAct(); err != nil {
				return rpc.SpeedResult{}, err
			}
			a.noteCall(rpc.Speed{TPS: p.TPS}, c.unrecorded)
			a.engine.SetTPS(*p.TPS)
		}
		if p.Factor != nil {
			a.pace.setFactor(*p.Factor)
			a.driven.Store(true)
		}
		if p.TPS != nil || p.Factor != nil {
			a.pace.restart()
		}
		return rpc.SpeedResult{Reply: reply, Factor: a.pace.factor(), TPS: a.engine.TPS()}, nil
	})
}

// stopwatch measures game time, through any changes of TPS.
type stopwatch struct {
	before time.Duration // Up to the last change.
	tps    int
	ticks  int64 // Since then.
}

// observe is called once before the first tick and once after each.
func (s *stopwatch) observe(tps int) {
	if s.tps != 0 {
		s.ticks++
	}
	if tps != s.tps {
		*s = stopwatch{before: s.elapsed(), tps: tps}
	}
}

// tick counts one tick at tps, in place of observe, and returns its length.
func (s *stopwatch) tick(tps int) time.Duration {
	before := s.elapsed()
	if tps != s.tps {
		*s = stopwatch{before: before, tps: tps}
	}
	s.ticks++
	return s.elapsed() - before
}

func (s *stopwatch) elapsed() time.Duration {
	if s.ticks == 0 {
		return s.before
	}
	return s.before + time.Duration(math.Round(float64(s.ticks)*float64(time.Second)/float64(s.tps)))
}

func (a *Agent) delay(c caller, p rpc.Delay) (rpc.Ack, error) {
	var clock stopwatch
	return ack(a.perform(c, &task{poll: func(ticks int64) (bool, error) {
		clock.observe(a.ticksPerSecond())
		return ticks >= p.Ticks && clock.elapsed() >= time.Duration(p.MS)*time.Millisecond, nil
	}}))
}

func (a *Agent) wait(c caller, p rpc.Wait) (rpc.WaitResult, error) {
	check, err := a.checker(&c, p.Condition)
	if err != nil {
		return rpc.WaitResult{}, err
	}
	timeout, maxTicks := defaultWaitTimeout, int64(math.MaxInt64)
	if p.MaxTicks != nil {
		timeout, maxTicks = math.MaxInt64, *p.MaxTicks
	}
	if p.Timeout != nil {
		timeout = *p.Timeout
	}
	paths := parsePaths(p.Path)
	var clock stopwatch
	return await(a, c, func(ticks int64) (rpc.WaitResult, bool, error) {
		clock.observe(a.ticksPerSecond())
		if ticks == 0 {
			if _, err := a.sample(paths); err != nil {
				return rpc.WaitResult{}, false, err
			}
		}
		verdict, err := check()
		pending := errors.Is(err, state.ErrPending)
		switch {
		case err != nil && !pending:
			return rpc.WaitResult{}, false, err
		case verdict.Holds && !pending:
			elapsed := clock.elapsed().Round(time.Millisecond).String()
			result := rpc.WaitResult{Reply: a.now(), Ticks: ticks, Elapsed: elapsed, Actual: verdict.Actual(), Values: map[string]json.RawMessage{}}
			values, err := a.sample(paths)
			for i, value := range values {
				result.Values[p.Path[i]] = value
			}
			return result, true, err
		case ticks < maxTicks && clock.elapsed() < timeout:
			return rpc.WaitResult{}, false, nil
		}
		actual := verdict.Actual()
		if pending {
			actual = "the custom command had not answered"
		}
		return rpc.WaitResult{}, false, a.unmet(c, rpc.KindTimeout, p.Condition, actual, "after "+words.Count(ticks, "tick"))
	})
}
