package e2e

import (
	"archive/zip"
	"bufio"
	"fmt"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// wine runs Windows programs in a folder.
type wine struct {
	t   *testing.T
	dir string
	env []string
	// runtime is the runtime folder, by this system's name for it.
	runtime string
}

// startWine sets Wine up. The end of the test ends all its programs.
func startWine(t *testing.T) *wine {
	t.Helper()
	w := &wine{t: t, dir: t.TempDir(), runtime: shortTempDir(t)}
	// The command prints its environment and an empty line, and lasts until its input ends.
	const report = `env | grep -E '^(WINE|DISPLAY=|EBITENGINE_)'; echo; cat`
	holder := exec.Command(filepath.Join(checkout, "tools", "with-wine"), "sh", "-c", report)
	holder.Stderr = os.Stderr
	in := must(holder.StdinPipe())(t)
	out := bufio.NewReader(must(holder.StdoutPipe())(t))
	noError(t, holder.Start())
	t.Cleanup(func() {
		_ = in.Close()
		noError(t, holder.Wait())
	})
	for {
		setting := strings.TrimSuffix(must(out.ReadString('\n'))(t), "\n")
		if setting == "" {
			break
		}
		w.env = append(w.env, setting)
	}
	w.env = append(w.env, rundir.EnvDir+"=Z:"+w.runtime, cache.EnvDir+"=Z:"+t.TempDir())
	return w
}

// run checks a program's exit code and that its output has each of parts.
func (w *wine) run(code int, command []string, parts ...string) {
	w.t.Helper()
	// Under Wine a launched game keeps its launcher's standard error, so a pipe would never end.
	output := must(os.CreateTemp(w.t.TempDir(), "output"))(w.t)
	defer func() { _ = output.Close() }()
	cmd := newCommand(w.t, w.dir, w.env, append([]string{"wine"}, command...)...)
	cmd.Stdout = output
	cmd.Stderr = output
	err := cmd.Run()
	out := readFile(w.t, output.Name())
	if cmd.ProcessState.ExitCode() != code || len(missingParts(out, parts)) > 0 {
		w.t.Fatalf("%s: want exit code %d and %q; got %v and:\n%s", command, code, parts, err, out)
	}
}

// unpackWindowsArchive makes the archive and unpacks it in dir. It returns the command's path from there.
func unpackWindowsArchive(t *testing.T, dir string) string {
	t.Helper()
	source, _ := cloneOfCheckout(t)
	run(t, source, nil, "make", "dist", "DIST="+dir, "PLATFORMS=windows/amd64")
	stem := "ebipilot_" + protocol.Release + "_windows_amd64"
	archive := must(zip.OpenReader(filepath.Join(dir, stem+".zip")))(t)
	noError(t, os.CopyFS(dir, archive))
	noError(t, archive.Close())
	return filepath.Join(stem, "ebipilot.exe")
}

// This is the part of "make windows" that needs no Go for Windows.
func TestTheWindowsArchivePlaysUnderWine(t *testing.T) {
	t.Parallel()
	w := startWine(t)
	program := unpackWindowsArchive(t, w.dir)
	ebipilot := func(code int, line string, parts ...string) {
		t.Helper()
		w.run(code, append([]string{program}, strings.Fields(line)...), parts...)
	}
	forWindows := []string{"GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=0"}
	run(t, w.dir, forWindows, "ebipilot", "build", gameSource(t, newestEngine(t), "probe"), "-o", "probe.exe")

	writeFile(t, filepath.Join(w.dir, "walk.pilot.json"), walkScript)
	ebipilot(0, "test --launch ./probe --timeout "+testTimeout.String(), "1 passed")

	ebipilot(0, "launch --headless --paused ./probe --timeout "+testTimeout.String())
	ebipilot(0, "input D --duration_ticks 10")
	ebipilot(0, "rewind 6", "no difference found")
	ebipilot(0, "state x", "OK: 5")
	ebipilot(0, "screenshot --output shot.png")
	shot := must(png.Decode(strings.NewReader(readFile(t, filepath.Join(w.dir, "shot.png")))))(t)
	if got := color.RGBAModel.Convert(shot.At(5, 0)); got != (color.RGBA{R: 0xff, A: 0xff}) {
		t.Errorf("the player's pixel is %v", got)
	}

	records := must(rundir.Dir(w.runtime).Records())(t)
	if len(records) != 1 {
		t.Fatalf("got the records %+v", records)
	}
	owner, _, _ := rundir.ClaimOf(strings.ReplaceAll(records[0].OwnerSocket, `\`, "/"))
	w.run(0, []string{"taskkill", "/f", "/pid", strconv.Itoa(owner)})
	eventually(t, "the game has tidied up", func() bool { return checkNoFiles(w.runtime) == nil })
	ebipilot(3, fmt.Sprint("ping --pid ", records[0].PID), "no game has pid")
}
