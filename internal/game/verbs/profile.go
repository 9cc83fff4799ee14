package verbs

import (
	"bytes"
	"encoding/json"
	"io"
	"runtime"
	"runtime/pprof"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/loop"
	"github.com/ebipilot/ebipilot/internal/game/registry"
	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
	"github.com/ebipilot/ebipilot/internal/protocol/hostfiles"
	"github.com/ebipilot/ebipilot/rpc"
)

func init() { on(profile) }

func profile(g *Game, r request, p rpc.Profile) (rpc.ProfileResult, error) {
	write := writeNamedProfile
	switch p.Kind {
	case "cpu":
		write = writeCPUProfile
	case "trace":
		write = writeTrace
	}
	var out bytes.Buffer
	reply, err := write(&out, g, r, p)
	if err != nil {
		return rpc.ProfileResult{}, err
	}
	path, err := g.Process.Files.Save(hostfiles.Profile, p.Output, out.Bytes())
	return rpc.ProfileResult{Reply: reply, Path: path}, err
}

// runTicks does not need the game loop for no ticks, so a stuck game can be profiled.
func runTicks(g *Game, r request, count int64) (rpc.Reply, error) {
	if count == 0 {
		return g.reply(), nil
	}
	measured, err := measure(g, r, count, 0)
	return measured.reply, err
}

func writeCPUProfile(out io.Writer, g *Game, r request, p rpc.Profile) (rpc.Reply, error) {
	if g.Process.Page != nil {
		return rpc.Reply{}, bridge.CPUProfiles.Refusal()
	}
	if err := pprof.StartCPUProfile(out); err != nil {
		return rpc.Reply{}, err
	}
	defer pprof.StopCPUProfile()
	return runTicks(g, r, p.Ticks)
}

// writeNamedProfile writes one of the profiles that the runtime always keeps.
func writeNamedProfile(out io.Writer, g *Game, r request, p rpc.Profile) (rpc.Reply, error) {
	reply, err := runTicks(g, r, p.Ticks)
	if err != nil {
		return rpc.Reply{}, err
	}
	if p.Kind == "heap" {
		// The profile is as of the last collection.
		runtime.GC()
	}
	err = pprof.Lookup(p.Kind).WriteTo(out, 0)
	return reply, err
}

func writeTrace(out io.Writer, g *Game, r request, p rpc.Profile) (rpc.Reply, error) {
	measured, err := measure(g, r, p.Ticks, 0)
	if err != nil {
		return rpc.Reply{}, err
	}
	emitted, _ := registry.EventsSince(0, "")
	err = json.NewEncoder(out).Encode(traceOf(measured.ticks, emitted))
	return measured.reply, err
}

// These are the Trace Event Format's names for the kinds of entry.
const (
	phaseSpan    = "X"
	phaseCounter = "C"
	phaseInstant = "i"
)

// traceFile is in the Trace Event Format.
type traceFile struct {
	Events []traceEvent `json:"traceEvents"`
}

// traceEvent is an entry of a traceFile. Its times are in microseconds.
type traceEvent struct {
	Name     string           `json:"name"`
	Phase    string           `json:"ph"`
	Time     float64          `json:"ts"`
	Duration float64          `json:"dur,omitempty"`
	Process  int              `json:"pid"`
	Thread   int              `json:"tid"`
	Args     map[string]int64 `json:"args"`
}

func (f *traceFile) add(name, phase string, when loop.Span, args map[string]int64) {
	f.Events = append(f.Events, traceEvent{
		Name:     name,
		Phase:    phase,
		Time:     float64(when.Start) / float64(time.Microsecond),
		Duration: float64(when.Length) / float64(time.Microsecond),
		Process:  1,
		Thread:   1,
		Args:     args,
	})
}

// traceOf lays out ticks, and the game's events in them. Both are in the order of their ticks.
func traceOf(ticks []loop.Measure, emitted []registry.Event) traceFile {
	file := traceFile{Events: []traceEvent{}}
	for _, m := range ticks {
		if m.Update.Start == 0 {
			// This tick's Update never returned.
			continue
		}
		tickArgs := map[string]int64{"tick": m.Tick}
		file.add("Update", phaseSpan, m.Update, tickArgs)
		if m.Draw.Start != 0 {
			file.add("Draw", phaseSpan, m.Draw, tickArgs)
			file.add("draw calls", phaseCounter, loop.Span{Start: m.Draw.Start}, map[string]int64{"calls": m.DrawCalls})
		}
		for len(emitted) > 0 && emitted[0].Tick <= m.Tick {
			if emitted[0].Tick == m.Tick {
				file.add(emitted[0].Name, phaseInstant, loop.Span{Start: m.Update.Start}, tickArgs)
			}
			emitted = emitted[1:]
		}
	}
	return file
}
