package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// These are the same as for vmhost.
const tapEvery = 20

var taps = []string{"Space", "Left", "Down", "Right", "Up"}

// session is a game under ebipilot, headless and paused.
type session struct {
	*bench
	game   *launch.Game
	client *rpc.Client
}

func (b *bench) launch(program build.Program, o launch.Options) session {
	o.Program, o.Owner, o.Headless, o.Paused, o.Timeout = program, rundir.OwnerTest, true, true, patience
	game := must(launch.Start(b.ctx, o))
	return session{b, game, must(game.Connect(patience))}
}

func (s session) close() {
	_ = s.client.Close()
	s.game.Close(patience)
}

func (s session) look() { must(rpc.Call(s.ctx, s.client, rpc.Screenshot{Base64: true})) }

// play taps a key every so often, and ends with a picture.
func (s session) play(ticks int64, taps []string) {
	line := rpc.Timeline{Ticks: ticks}
	for at := int64(0); at < ticks; at += tapEvery {
		line.Events = append(line.Events, rpc.Scheduled{At: at, Input: rpc.Input{Key: taps[at/tapEvery%int64(len(taps))], DurationTicks: 1}})
	}
	must(rpc.Call(s.ctx, s.client, line))
	s.look()
}

// ourRate returns ticks a second.
func (b *bench) ourRate(program build.Program, o launch.Options, ticks int64) float64 {
	s := b.launch(program, o)
	defer s.close()
	s.look()
	return float64(ticks) / timed(func() { s.play(ticks, taps) })
}

// vmhost returns the seconds to the first frame, and for the ticks after it.
func (b *bench) vmhost(game, mode string, ticks int) (toFirstFrame, forTicks float64) {
	// It is given the window that the game asks for, as ebipilot gives it.
	s := b.launch(b.patched(game, newest), launch.Options{})
	size := must(rpc.Call(b.ctx, s.client, rpc.Status{})).Window
	s.close()

	// blocks can crash at the top of its field, and under vmhost it has no seed.
	for try := 1; ; try++ {
		cmd := exec.CommandContext(b.ctx, b.stock("./vmhost"), b.stock(examplePath(game), "-tags=ebitenginevmguest"), mode, strconv.Itoa(ticks), size.String())
		cmd.Env, cmd.Stderr = append(cmd.Environ(), b.display), os.Stderr
		lines := bufio.NewReader(must(cmd.StdoutPipe()))
		start := time.Now()
		check(cmd.Start())
		must(lines.ReadString('\n'))
		toFirstFrame = time.Since(start).Seconds()
		_, err := fmt.Fscan(lines, &forTicks)
		if err = errors.Join(err, cmd.Wait()); err == nil || try == 3 {
			check(err)
			return toFirstFrame, forTicks
		}
	}
}

func (b *bench) vmhostRate(game, mode string, ticks int) float64 {
	_, seconds := b.vmhost(game, mode, ticks)
	return float64(ticks) / seconds
}
