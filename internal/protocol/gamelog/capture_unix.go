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
// Stdout and stderr become pipes to tee(1), which passes everything on to where it went
// before and copies it into an unnamed file. The copier has to be another process: a
// goroutine would die with the game, and the text of a panic or of log.Fatal would be lost.
func Capture() (*Log, error) {
	if os.Getpid() == 1 {
		return nil, errors.New("the game is process 1, and tee would not outlive it")
	}
	file, sink, err := createUnnamedFile()
	if err != nil {
		return nil, err
	}
	defer func() { _ = sink.Close() }()

	var tees []tee
	for _, streams := range streamsByDestination() {
		t, err := startTee(streams, sink)
		if err != nil {
			closeErr := file.Close()
			return nil, errors.Join(fmt.Errorf("cannot start tee: %w", err), closeErr)
		}
		tees = append(tees, t)
	}
	flush := func() {
		for _, t := range tees {
			t.flush()
		}
	}
	return &Log{file: file, flush: flush}, nil
}

// createUnnamedFile returns two descriptors of a new file that has no name. sink only
// appends, which lets the Log empty the file while tee is writing to it.
func createUnnamedFile() (file, sink *os.File, err error) {
	file, err = os.CreateTemp("", "ebipilot-*.log")
	if err != nil {
		return nil, nil, err
	}
	sink, openErr := os.OpenFile(file.Name(), os.O_WRONLY|os.O_APPEND, 0)
	removeErr := os.Remove(file.Name())
	if openErr != nil || removeErr != nil {
		closeErr := file.Close()
		return nil, nil, errors.Join(openErr, removeErr, closeErr)
	}
	return file, sink, nil
}

// streamsByDestination groups stdout and stderr by where they lead. Each group gets one
// pipe, so that streams that share a destination keep their order.
func streamsByDestination() [][]*os.File {
	stdout, stdoutErr := os.Stdout.Stat()
	stderr, stderrErr := os.Stderr.Stat()
	if stdoutErr == nil && stderrErr == nil && os.SameFile(stdout, stderr) {
		return [][]*os.File{{os.Stdout, os.Stderr}}
	}
	return [][]*os.File{{os.Stdout}, {os.Stderr}}
}

// tee is a running tee(1), and the game's descriptor of the pipe that feeds it.
type tee struct{ pid, fd int }

// startTee puts a tee between the streams and their destination, with a copy going to sink.
func startTee(streams []*os.File, sink *os.File) (tee, error) {
	readEnd, writeEnd, err := os.Pipe()
	if err != nil {
		return tee{}, err
	}
	defer func() {
		_ = readEnd.Close()
		_ = writeEnd.Close()
	}()

	cmd := exec.Command("tee", "-a", "/dev/fd/3")
	cmd.Stdin = readEnd
	cmd.Stdout = streams[0]
	cmd.ExtraFiles = []*os.File{sink}
	// In a session of its own, tee is out of reach of Ctrl-C. It ends when the game does.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return tee{}, err
	}
	for _, stream := range streams {
		if err := redirect(int(writeEnd.Fd()), int(stream.Fd())); err != nil {
			return tee{}, err
		}
	}
	return tee{pid: cmd.Process.Pid, fd: int(streams[0].Fd())}, nil
}
