package main

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
)

// shellCommands measures the ebipilot command as a whole process.
func (b *bench) shellCommands() error {
	ebipilot := filepath.Join(b.dir, "ebipilot")
	if _, err := (gocmd.Go{}).Run(b.ctx, "build", "-o", ebipilot, "./cmd/ebipilot"); err != nil {
		return err
	}
	crates, err := b.buildPatched("./examples/crates")
	if err != nil {
		return err
	}
	if err := b.comparePing(ebipilot, crates.Executable); err != nil {
		return err
	}
	return b.compareLaunch(ebipilot, crates.Executable)
}

// comparePing compares "ebipilot ping" with the least that any Go program costs.
func (b *bench) comparePing(ebipilot, crates string) error {
	empty, err := b.buildStock("./empty")
	if err != nil {
		return err
	}
	if err := b.command("", ebipilot, "launch", "--paused", crates).Run(); err != nil {
		return err
	}
	times, measureErr := medians(301, b.commandTime("", ebipilot, "ping"), b.commandTime("", empty))
	exitErr := b.command("", ebipilot, "exit").Run()
	if err := errors.Join(measureErr, exitErr); err != nil {
		return err
	}
	ping, least := times[0], times[1]
	fmt.Printf("ping from a shell: %.2f ms, %.1f× an empty Go program's %.2f ms\n", ping, ping/least, least)
	return nil
}

// compareLaunch compares what launch does before a game starts with a go build that has nothing to do. That work is
// the difference between launching a package and launching its program.
func (b *bench) compareLaunch(ebipilot, crates string) error {
	times, err := medians(21,
		b.commandTime("examples", "go", "build", "-o", filepath.Join(b.dir, "crates"), "./crates"),
		b.launchTime(ebipilot, "./crates"),
		b.launchTime(ebipilot, crates),
	)
	if err != nil {
		return err
	}
	goBuild := times[0]
	ofPackage := times[1]
	ofProgram := times[2]
	fmt.Printf("launch of an unchanged package: %.0f ms, and of its program %.0f ms; ", ofPackage, ofProgram)
	fmt.Printf("the difference is %.2f× a no-op go build's %.0f ms\n", (ofPackage-ofProgram)/goBuild, goBuild)
	return nil
}

// launchTime measures "ebipilot launch" in milliseconds, and then ends the game.
func (b *bench) launchTime(ebipilot, target string) measure {
	timeLaunch := b.commandTime("examples", ebipilot, "launch", "--paused", target)
	return func() (float64, error) {
		took, err := timeLaunch()
		if err != nil {
			return 0, err
		}
		err = b.command("", ebipilot, "exit").Run()
		return took, err
	}
}

// commandTime measures a whole process in milliseconds.
func (b *bench) commandTime(dir, name string, args ...string) measure {
	return func() (float64, error) {
		cmd := b.command(dir, name, args...)
		start := time.Now()
		err := cmd.Run()
		return milliseconds(time.Since(start)), err
	}
}

func (b *bench) command(dir, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, name, args...)
	cmd.Dir = dir
	return cmd
}
