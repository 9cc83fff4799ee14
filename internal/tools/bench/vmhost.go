package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
)

// These are the modes of peers/vmhost, which explains them.
const (
	vmhostDraw   = "draw"
	vmhostUpdate = "update"
	vmhostTrip   = "trip"
)

// vmhostAttempts is more than one because blocks can crash at the top of its field, and under vmhost it has no seed.
const vmhostAttempts = 3

// vmhostTimes is what one run under vmhost took.
type vmhostTimes struct {
	toFirstFrame time.Duration
	// tickSeconds is the time for the ticks after the first frame.
	tickSeconds float64
}

// runVMHost plays one of the examples under the engine's own driver.
func (b *bench) runVMHost(example, mode string, ticks int) (vmhostTimes, error) {
	size, err := b.windowSize(example)
	if err != nil {
		return vmhostTimes{}, err
	}
	host, err := b.buildStock("./vmhost")
	if err != nil {
		return vmhostTimes{}, err
	}
	guest, err := b.buildStock(examplePath(example), "-tags=ebitenginevmguest")
	if err != nil {
		return vmhostTimes{}, err
	}
	for attempt := 1; ; attempt++ {
		times, err := b.timeVMHost(host, guest, mode, strconv.Itoa(ticks), size)
		if err == nil || attempt == vmhostAttempts {
			return times, err
		}
	}
}

// windowSize returns the size that an example asks for. ebipilot gives it that size, so vmhost must too.
func (b *bench) windowSize(example string) (string, error) {
	program, err := b.buildExample(example, newestEngine)
	if err != nil {
		return "", err
	}
	g, err := b.startGame(program, drawEveryTick)
	if err != nil {
		return "", err
	}
	defer g.close()
	status, err := rpc.Call(b.ctx, g.client, rpc.Status{})
	if err != nil {
		return "", err
	}
	return status.Window.String(), nil
}

// timeVMHost runs peers/vmhost once, and reads the two lines that it prints.
func (b *bench) timeVMHost(host string, args ...string) (vmhostTimes, error) {
	cmd := exec.CommandContext(b.ctx, host, args...)
	cmd.Env = append(cmd.Environ(), b.displayEnv)
	cmd.Stderr = os.Stderr
	out, err := cmd.StdoutPipe()
	if err != nil {
		return vmhostTimes{}, err
	}
	lines := bufio.NewReader(out)

	start := time.Now()
	if err := cmd.Start(); err != nil {
		return vmhostTimes{}, err
	}
	_, firstLineErr := lines.ReadString('\n')
	times := vmhostTimes{toFirstFrame: time.Since(start)}
	_, secondLineErr := fmt.Fscan(lines, &times.tickSeconds)
	waitErr := cmd.Wait()
	return times, errors.Join(firstLineErr, secondLineErr, waitErr)
}
