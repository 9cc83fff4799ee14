package main

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

const ticks = 600

var errVaries = errors.New("its pixels differ from run to run")

// input is keys that most games use, and a cursor that wanders and clicks.
func input() rpc.Timeline {
	line, keys := rpc.Timeline{Ticks: ticks, Async: true}, []string{"Space", "Left", "Down", "Right", "Up", "A", "D"}
	for i := range ticks / 20 {
		line.Events = append(line.Events, rpc.Scheduled{At: int64(20 * i), Input: rpc.Input{Key: keys[i%len(keys)]}})
		if from, to := (rpc.Point{X: 30 + i*53%250, Y: 30 + i*37%180}), (rpc.Point{X: 160, Y: 120}); i%3 == 1 {
			line.Events = append(line.Events, rpc.Scheduled{At: int64(20*i + 5), Input: rpc.Drag{From: &from, To: &to}})
		}
	}
	return line
}

// play runs an example in each way, and saves the first picture, and any that differs from it.
func play(ctx context.Context, module, name, picture string) error {
	program, err := build.Resolve(ctx, protocol.EngineModule+"/examples/"+name, build.Options{Dir: module})
	if err != nil {
		return err
	}
	// Together these would fill the cache with gigabytes.
	defer func() { _ = os.Remove(program.Executable) }()
	o := launch.Options{
		Program: program, Dir: module, Owner: rundir.OwnerTest, Headless: true, Paused: true, Timeout: patience,
		// Nothing can listen on port 0, so no example reaches the network, wherever this runs.
		Env: []string{"HTTP_PROXY=127.0.0.1:0", "HTTPS_PROXY=127.0.0.1:0", "NO_PROXY="},
	}
	first := ""
	for run, way := range []struct {
		looks     int64
		renderAll bool
		differing error
	}{{1, false, nil}, {1, false, errVaries}, {10, false, errVaries}, {1, true, errors.New("rendering all of it gives other pixels")}} {
		o.RenderAll = way.renderAll
		png, err := playOnce(ctx, o, way.looks)
		switch {
		case err != nil:
			return err
		case run == 0:
			first, err = png, save(picture, png)
		case png != first:
			err = errors.Join(way.differing, save(fmt.Sprintf("%s.run%d.png", strings.TrimSuffix(picture, ".png"), run+1), png))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// playOnce takes some screenshots, evenly spaced, and returns the last.
func playOnce(ctx context.Context, o launch.Options, looks int64) (png string, err error) {
	game, err := launch.Start(ctx, o)
	if err != nil {
		return "", err
	}
	defer game.Close(patience)
	client, err := game.Connect(patience)
	if err != nil {
		return "", err
	}
	defer func() { _ = client.Close() }()
	var shot rpc.ScreenshotResult
	_, err = rpc.Call(ctx, client, input())
	for look := int64(0); look < looks && err == nil; look++ {
		if _, err = rpc.Call(ctx, client, rpc.Step{Ticks: ticks / looks}); err == nil {
			shot, err = rpc.Call(ctx, client, rpc.Screenshot{Base64: true})
		}
	}
	return shot.Data, err
}

func save(path, png string) error {
	data, err := base64.StdEncoding.DecodeString(png)
	if err != nil {
		return err
	}
	return disk.WriteAtomic(path, data, 0o644)
}
