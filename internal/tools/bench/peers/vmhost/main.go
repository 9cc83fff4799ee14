// Command vmhost times the engine's own driver, exp/vmhost, on a guest.
//
//	vmhost GUEST MODE TICKS WIDTHxHEIGHT
//
// It prints a line when it has the guest's first frame, and then the seconds that
// the ticks took. The modes are:
//
//	draw    tap keys, and draw a frame after every tick
//	update  tap keys, and draw only the last frame
//	trip    give no input, and wait for each tick before asking for the next
package main

import (
	"fmt"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"
)

func main() {
	if len(os.Args) != 5 {
		log.Fatal("usage: vmhost GUEST MODE TICKS WIDTHxHEIGHT")
	}
	h, err := newHost(os.Args[2], os.Args[3], os.Args[4])
	if err != nil {
		log.Fatal(err)
	}
	if err := run(h, os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func newHost(mode, ticks, size string) (*host, error) {
	count, err := strconv.Atoi(ticks)
	if err != nil {
		return nil, err
	}
	h := &host{mode: mode, ticks: count}
	if _, err := fmt.Sscanf(size, "%dx%d", &h.width, &h.height); err != nil {
		return nil, err
	}
	return h, nil
}

// run starts the guest program, and runs the host until it is done.
func run(h *host, guest string) error {
	dir, err := os.MkdirTemp("", "vmhost")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	h.listener, err = net.Listen("unix", filepath.Join(dir, "sock"))
	if err != nil {
		return err
	}
	endpoint, err := vmhost.EndpointURLFromAddr(h.listener.Addr())
	if err != nil {
		return err
	}

	cmd := exec.Command(guest)
	cmd.Env = append(cmd.Environ(), "EBITENGINE_VM_ENDPOINT="+endpoint)
	cmd.Stderr = os.Stderr
	if err := cmd.Start(); err != nil {
		return err
	}
	defer func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}()
	ebiten.SetWindowSize(16, 16)
	return ebiten.RunGame(h)
}
