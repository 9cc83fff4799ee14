//go:build linux || darwin

package gamelog

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// Capture starts keeping the output of a game that has no owner to do so.
//
// Stdout and stderr become pipes to tee(1), which passes everything on to
// where it went before and copies it into an unnamed file. It has to be another
// process: a goroutine would die with the game, and take the text of a panic
// or of log.Fatal with it.
func Capture() (*Log, error) {
	if os.Getpid() == 1 {
		return nil, errors.New("the game is process 1, and tee would not outlive it")
	}
	file, err := os.CreateTemp("", "ebipilot-*.log")
	if err != nil {
		return nil, err
	}
	// A second, appending descriptor lets the file be emptied under the writer.
	sink, err := os.OpenFile(file.Name(), os.O_WRONLY|os.O_APPEND, 0)
	if err = errors.Join(err, os.Remove(file.Name())); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	defer func() { _ = sink.Close() }()

	// Streams that share a destination share a pipe, and so keep their order.
	groups := [][]*os.File{{os.Stdout}, {os.Stderr}}
	if out, err := os.Stdout.Stat(); err == nil {
		if errOut, err := os.Stderr.Stat(); err == nil && os.SameFile(out, errOut) {
			groups = [][]*os.File{{os.Stdout, os.Stderr}}
		}
	}
	var tees []tee
	for _, streams := range groups {
		t, err := startTee(streams, sink)
		if err != nil {
			return nil, errors.Join(fmt.Errorf("cannot start tee: %w", err), file.Close())
		}
		tees = append(tees, t)
	}
	return &Log{file: file, settle: func() {
		for _, t := range tees {
			t.settle()
		}
	}}, nil
}

// tee is a running tee(1) and the descriptor that feeds it.
type tee struct{ pid, fd int }

func startTee(streams []*os.File, sink *os.File) (tee, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return tee{}, err
	}
	defer func() { _, _ = r.Close(), w.Close() }()
	cmd := exec.Command("tee", "-a", "/dev/fd/3")
	cmd.Stdin, cmd.Stdout, cmd.ExtraFiles = r, streams[0], []*os.File{sink}
	// In its own session it is out of reach of Ctrl-C, and ends when the game does.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return tee{}, err
	}
	for _, s := range streams {
		if err := redirect(int(w.Fd()), int(s.Fd())); err != nil {
			return tee{}, err
		}
	}
	return tee{cmd.Process.Pid, int(streams[0].Fd())}, nil
}
