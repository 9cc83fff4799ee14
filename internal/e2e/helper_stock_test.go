package e2e

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// startManagedDesktop starts an X server as large as a headless game's monitor, with a window manager. It returns
// the environment of a program that is to use them.
func startManagedDesktop(t *testing.T) []string {
	t.Helper()
	env := []string{"DISPLAY=" + startXvfb(t, "1920x1080"), "XDG_CACHE_HOME=" + t.TempDir()}
	config := must(filepath.Abs("testdata/openbox.xml"))(t)
	manager := newCommand(t, "", env, "openbox", "--sm-disable", "--config-file", config)
	noError(t, manager.Start())
	// The end of the test's context kills it.
	t.Cleanup(func() { _ = manager.Wait() })

	// Openbox can overlook a request that comes as it starts, so it is asked until it has answered.
	eventually(t, "the window manager answers", func() bool {
		out, err := newCommand(t, "", env, "xdotool", "set_num_desktops", "3", "get_num_desktops").Output()
		return err == nil && string(out) == "3\n"
	})
	return env
}

// startSoundCard stands in for a sound card that plays 48 kHz in real time. It returns the environment of a program
// that is to use it. ALSA's null device alone would play any sound at once.
func startSoundCard(t *testing.T) []string {
	t.Helper()
	const (
		bytesPerSecond   = 48000 * 8
		periodsPerSecond = 50
	)
	dir := t.TempDir()
	pipe := filepath.Join(dir, "card")
	noError(t, makeFIFO(pipe))
	// With O_RDWR, opening the pipe does not wait for a writer.
	samples := must(os.OpenFile(pipe, os.O_RDWR, 0))(t)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		periods := time.NewTicker(time.Second / periodsPerSecond)
		defer periods.Stop()
		for range periods.C {
			if _, err := io.CopyN(io.Discard, samples, bytesPerSecond/periodsPerSecond); err != nil {
				return
			}
		}
	}()
	t.Cleanup(func() {
		_ = samples.Close()
		<-stopped
	})

	config := filepath.Join(dir, "asound.conf")
	writeFile(t, config, fmt.Sprintf(fileSoundCard, pipe))
	return []string{"ALSA_CONFIG_PATH=" + config, "PULSE_SERVER=unix:" + filepath.Join(dir, "none")}
}
