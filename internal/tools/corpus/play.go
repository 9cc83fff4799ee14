package main

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// runTicks is the length of each run.
	runTicks = 600
	// gameTimeout bounds a game's start, each of its requests, and its end.
	gameTimeout = 2 * time.Minute
)

var (
	errVaries           = errors.New("its pixels differ from run to run")
	errRenderAllDiffers = errors.New("rendering all of it gives other pixels")
)

// runOptions is one way to run an example.
type runOptions struct {
	// screenshots is how many are taken, evenly spaced. It divides runTicks.
	screenshots int64
	renderAll   bool
}

// reruns follow an example's first run, and must end with the same picture.
var reruns = []struct {
	options     runOptions
	ifDifferent error
}{
	{options: runOptions{screenshots: 1}, ifDifferent: errVaries},
	{options: runOptions{screenshots: 10}, ifDifferent: errVaries},
	{options: runOptions{screenshots: 1, renderAll: true}, ifDifferent: errRenderAllDiffers},
}

// playExample builds an example in a module, and runs it in each way. It saves the first run's picture in out, and
// stops at a picture that differs, which it saves too.
func playExample(ctx context.Context, module, name, out string) error {
	program, err := build.Resolve(ctx, protocol.EngineModule+"/examples/"+name, build.Options{Dir: module})
	if err != nil {
		return err
	}
	// Together, the examples' programs would fill the cache with gigabytes.
	defer func() { _ = os.Remove(program.Executable) }()

	first, err := playOnce(ctx, program, module, runOptions{screenshots: 1})
	if err != nil {
		return err
	}
	if err := disk.WriteAtomic(filepath.Join(out, name+".png"), first, 0o644); err != nil {
		return err
	}
	for i, rerun := range reruns {
		picture, err := playOnce(ctx, program, module, rerun.options)
		if err != nil {
			return err
		}
		if !bytes.Equal(picture, first) {
			file := filepath.Join(out, fmt.Sprintf("%s.run%d.png", name, i+2))
			saveErr := disk.WriteAtomic(file, picture, 0o644)
			return errors.Join(rerun.ifDifferent, saveErr)
		}
	}
	return nil
}

// playOnce runs a program in a folder, and returns its last screenshot as a PNG.
func playOnce(ctx context.Context, program build.Program, dir string, options runOptions) ([]byte, error) {
	client, stop, err := startGame(ctx, program, dir, options.renderAll)
	if err != nil {
		return nil, err
	}
	defer stop()
	if _, err := rpc.Call(ctx, client, commonInput()); err != nil {
		return nil, err
	}
	var last rpc.ScreenshotResult
	for range options.screenshots {
		if _, err := rpc.Call(ctx, client, rpc.Step{Ticks: runTicks / options.screenshots}); err != nil {
			return nil, err
		}
		last, err = rpc.Call(ctx, client, rpc.Screenshot{Base64: true})
		if err != nil {
			return nil, err
		}
	}
	return base64.StdEncoding.DecodeString(last.Data)
}

// noNetwork sets a proxy at port 0, where nothing can listen, so that no example reaches the network.
var noNetwork = map[string]string{"HTTP_PROXY": "127.0.0.1:0", "HTTPS_PROXY": "127.0.0.1:0", "NO_PROXY": ""}

// startGame starts a program headless and paused. It returns a client, and a function that ends the game.
func startGame(ctx context.Context, program build.Program, dir string, renderAll bool) (*rpc.Client, func(), error) {
	built := session.Built{Program: program}
	built.Dir = dir
	built.Env = noNetwork
	built.Timeout = gameTimeout
	built.Deadline = gameTimeout
	if renderAll {
		built.Render = launch.RenderAll
	}
	game, err := built.Launch(ctx)
	if err != nil {
		return nil, nil, err
	}
	client, err := game.Client()
	if err != nil {
		game.Close()
		return nil, nil, err
	}
	return client, game.Close, nil
}

// commonInput taps the keys that most games use and, after every third tap, drags the mouse from a different place.
func commonInput() rpc.Timeline {
	const tapEvery = 20
	keys := []string{"Space", "Left", "Down", "Right", "Up", "A", "D"}
	timeline := rpc.Timeline{Ticks: runTicks, Async: true}
	for i := range runTicks / tapEvery {
		at := int64(tapEvery * i)
		tap := rpc.Input{Key: keys[i%len(keys)]}
		timeline.Events = append(timeline.Events, rpc.Scheduled{At: at, Input: tap})
		if i%3 != 1 {
			continue
		}
		drag := rpc.Drag{
			From: &rpc.Point{X: 30 + i*53%250, Y: 30 + i*37%180},
			To:   &rpc.Point{X: 160, Y: 120},
		}
		timeline.Events = append(timeline.Events, rpc.Scheduled{At: at + 5, Input: drag})
	}
	return timeline
}
