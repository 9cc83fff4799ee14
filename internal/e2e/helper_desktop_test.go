package e2e

import (
	"bufio"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// desktop is an X server of the test's own, with one game's window on it.
type desktop struct {
	t *testing.T
	// display is the server's name, such as ":1".
	display string
	// socket is where the game listens.
	socket string
	// env points a command at the server and at the game.
	env []string
	// window is the X id of the game's window, once a game has started.
	window string
	// game is a client of the game, once one has started.
	game *rpc.Client
}

func newDesktop(t *testing.T) *desktop {
	t.Helper()
	d := &desktop{
		t:       t,
		display: startXvfb(t, "800x600"),
		socket:  filepath.Join(shortTempDir(t), "game.sock"),
	}
	d.env = []string{
		"DISPLAY=" + d.display,
		rundir.EnvDir + "=" + shortTempDir(t),
		rundir.EnvSocket + "=" + d.socket,
	}
	return d
}

// startXvfb starts an X server that lasts until the test ends, and returns its name.
func startXvfb(t *testing.T, size string) string {
	t.Helper()
	xvfb := exec.Command("Xvfb",
		"-displayfd", "1", // The server picks a free number, and prints it when it is ready.
		"-screen", "0", size+"x24",
		"-nolisten", "tcp",
		"-noreset",
		"-ardelay", "60000", // A long delay keeps a held key from repeating its character.
	)
	out := must(xvfb.StdoutPipe())(t)
	noError(t, xvfb.Start())
	t.Cleanup(func() {
		_ = xvfb.Process.Signal(os.Interrupt)
		_ = xvfb.Wait()
	})
	number := must(bufio.NewReader(out).ReadString('\n'))(t)
	return ":" + strings.TrimSpace(number)
}

// startByHand starts a game as a person would, without ebipilot.
func (d *desktop) startByHand(program string, args ...string) {
	d.t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Env = append(cmd.Environ(), d.env...)
	noError(d.t, cmd.Start())
	d.t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	d.attach(gameTitle)
}

// launch starts a game with "ebipilot launch".
func (d *desktop) launch(args ...string) {
	d.t.Helper()
	d.launchTitled(gameTitle, args...)
}

// gameTitle matches the title of every test game's window.
const gameTitle = "^probe$"

// launchTitled is launch for a game whose window's title matches a pattern.
func (d *desktop) launchTitled(title string, args ...string) {
	d.t.Helper()
	launch := []string{"ebipilot", "launch", "--timeout", testTimeout.String()}
	run(d.t, "", d.env, slices.Concat(launch, args)...)
	d.t.Cleanup(func() {
		// The test's context has ended by now, so this command must not have it.
		cmd := exec.Command("ebipilot", "exit")
		cmd.Env = append(cmd.Environ(), d.env...)
		_ = cmd.Run() // The game may have ended by itself.
	})
	d.attach(title)
}

// attach connects to the game, and gives its window the focus.
func (d *desktop) attach(title string) {
	d.t.Helper()
	eventually(d.t, "the game listens", func() bool { return rundir.Listening(d.socket) })
	d.game = dial(d.t, d.socket)
	d.game.Deadline = testTimeout
	d.window = strings.TrimSpace(d.xdotool("search", "--sync", "--onlyvisible", "--name", title))
	d.xdotool("windowfocus", "--sync", d.window)
}

func (d *desktop) xdotool(args ...string) string {
	d.t.Helper()
	// With --sync, xdotool has no time limit of its own.
	xdotool := []string{"timeout", "120", "xdotool"}
	return run(d.t, "", d.env, slices.Concat(xdotool, args)...)
}

// realInput does something to the real devices through xdotool, and runs one tick.
func (d *desktop) realInput(args ...string) {
	d.t.Helper()
	d.xdotool(args...)
	// Each request is served in a frame of its own, and every frame reads the X server's events, so a few requests
	// make sure that the game has the input.
	for range 3 {
		call(d.t, d.game, rpc.GetMousePosition{})
	}
	call(d.t, d.game, rpc.Step{Ticks: 1})
}

// moveArgs returns xdotool's arguments for moving the cursor to a position on the game's screen. The window is
// twice the size of the screen.
func (d *desktop) moveArgs(x, y int) []string {
	return []string{"mousemove", "--window", d.window, strconv.Itoa(2 * x), strconv.Itoa(2 * y)}
}

// realMove moves the real cursor to a position on the game's screen, and runs one tick.
func (d *desktop) realMove(x, y int) {
	d.t.Helper()
	d.realInput(d.moveArgs(x, y)...)
}

// windowPicture returns what the X server shows in the game's window.
func (d *desktop) windowPicture() image.Image {
	d.t.Helper()
	data := run(d.t, "", d.env, "import", "-silent", "-window", d.window, "png24:-")
	return must(png.Decode(strings.NewReader(data)))(d.t)
}

func (d *desktop) expect(condition string) {
	d.t.Helper()
	call(d.t, d.game, rpc.Expect{Condition: condition})
}
