package osproc

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"golang.org/x/sys/windows"
)

// The test binary plays a chain of processes. Each starts the next role, and prints its own pid.
// A parent ends when its input does, and the others only when they are killed.
const (
	envRole = "OSPROC_TEST_ROLE"

	roleOwnerOfTied = "owner of a wrapper"
	roleOwnerOfGame = "owner of a game"
	roleParent      = "parent"
	roleLast        = "last"
)

func TestMain(m *testing.M) {
	var err error
	switch os.Getenv(envRole) {
	case "":
		os.Exit(m.Run())
	case roleOwnerOfTied:
		err = Start(commandFor(roleParent, os.Stdin, os.Stdout), Tied)
	case roleOwnerOfGame:
		err = Start(commandFor(roleParent, os.Stdin, os.Stdout), EndsItself)
	case roleParent:
		err = commandFor(roleLast, nil, os.Stdout).Start()
	}
	if err != nil {
		panic(err)
	}
	fmt.Printf("%q %d\n", os.Getenv(envRole), os.Getpid())
	if os.Getenv(envRole) != roleParent {
		time.Sleep(time.Hour)
	}
	_, _ = io.Copy(io.Discard, os.Stdin)
	fmt.Println("tidied up")
}

func commandFor(role string, in io.Reader, out io.Writer) *exec.Cmd {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(cmd.Environ(), envRole+"="+role)
	cmd.Stdin = in
	cmd.Stdout = out
	return cmd
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// chain is the processes that a test has started.
type chain struct {
	first     *exec.Cmd
	input     *os.File
	output    *bufio.Reader
	processes map[string]windows.Handle
}

func startChain(t *testing.T, role string, length int, start func(*exec.Cmd) error) chain {
	t.Helper()
	theirInput, input, err := os.Pipe()
	check(t, err)
	output, theirOutput, err := os.Pipe()
	check(t, err)
	c := chain{
		first:     commandFor(role, theirInput, theirOutput),
		input:     input,
		output:    bufio.NewReader(output),
		processes: map[string]windows.Handle{},
	}
	check(t, start(c.first))
	check(t, theirInput.Close())
	check(t, theirOutput.Close())
	for range length {
		const rights = windows.SYNCHRONIZE | windows.PROCESS_TERMINATE | windows.PROCESS_QUERY_LIMITED_INFORMATION
		var pid uint32
		_, err := fmt.Fscanf(c.output, "%q %d\n", &role, &pid)
		check(t, err)
		process, err := windows.OpenProcess(rights, false, pid)
		check(t, err)
		t.Cleanup(func() { _ = windows.TerminateProcess(process, 1) })
		c.processes[role] = process
	}
	return c
}

func (c chain) wantEnded(t *testing.T, roles ...string) {
	t.Helper()
	const timeout = 60_000
	for _, role := range roles {
		if event, err := windows.WaitForSingleObject(c.processes[role], timeout); event != windows.WAIT_OBJECT_0 {
			t.Fatalf("the %s process has not ended: %v", role, err)
		}
	}
}

func startDetached(cmd *exec.Cmd) error {
	Detach(cmd)
	return Start(cmd, EndsItself)
}

func TestKillGroupEndsWhatAProcessHasStarted(t *testing.T) {
	c := startChain(t, roleParent, 2, startDetached)
	pid := c.first.Process.Pid
	defer Release(pid)
	if !Alive(pid) {
		t.Error("it is not alive")
	}
	KillGroup(pid)
	c.wantEnded(t, roleParent, roleLast)
	if Alive(pid) {
		t.Error("a handle keeps it alive")
	}
}

func TestATiedProcessEndsWithItsOwner(t *testing.T) {
	c := startChain(t, roleOwnerOfTied, 3, (*exec.Cmd).Start)
	check(t, c.first.Process.Kill())
	c.wantEnded(t, roleParent, roleLast)
}

func TestAGameOutlastsItsOwnerAndTakesItsChildrenWithIt(t *testing.T) {
	c := startChain(t, roleOwnerOfGame, 3, (*exec.Cmd).Start)
	check(t, c.first.Process.Kill())
	c.wantEnded(t, roleOwnerOfGame)
	check(t, c.input.Close())
	if line, err := c.output.ReadString('\n'); line != "tidied up\n" {
		t.Errorf("got %q and %v", line, err)
	}
	c.wantEnded(t, roleParent, roleLast)
}

func TestWhatAProcessLeavesRunningOutlastsRelease(t *testing.T) {
	c := startChain(t, roleParent, 2, startDetached)
	check(t, c.input.Close())
	check(t, c.first.Wait())
	Release(c.first.Process.Pid)
	// A process that is being killed would keep the status that it was given first.
	const status = 42
	last := c.processes[roleLast]
	check(t, windows.TerminateProcess(last, status))
	c.wantEnded(t, roleLast)
	var got uint32
	check(t, windows.GetExitCodeProcess(last, &got))
	if got != status {
		t.Errorf("it had ended with %d", got)
	}
}
