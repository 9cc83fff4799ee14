package verbs_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

var errDeviceLost = errors.New("the device is lost")

func TestALookThatTheDriverFailsEndsTheGameAndWritesNothing(t *testing.T) {
	for name, request := range map[string]string{
		"screenshot": `screenshot {"output": "DIR/a.png"}`,
		"golden":     `golden {"name": "a", "dir": "DIR", "update": true}`,
		"pixels":     `pixels {}`,
		"video":      `video {"output": "DIR/a.gif", "ticks": 3}`,
		"frames":     `frames {"action": "start"}`,
	} {
		t.Run(name, func(t *testing.T) {
			withGame(t, func(f *fixture) {
				dir := f.t.TempDir()
				f.engine.ReadError = errDeviceLost
				f.fails(strings.ReplaceAll(request, "DIR", filepath.ToSlash(dir)), rpc.KindExited, "the device is lost")
				if files, _ := os.ReadDir(dir); len(files) > 0 {
					f.t.Errorf("it wrote %v", files)
				}
			})
		})
	}
}

func TestAFrameThatTheDriverFailsEndsTheGameInThatTick(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.ok(`frames {"action": "start"}`)
		f.engine.ReadError = errDeviceLost
		f.fails(`step {"ticks": 1}`, rpc.KindExited, "at tick 2: the device is lost")
	})
}

func TestATraceHasNoTickThatTheDriverFailed(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.process.Config.Trace = filepath.Join(f.t.TempDir(), "trace")
		f.start()
		before, err := os.ReadFile(f.process.Config.Trace)
		f.check(err)
		f.engine.ReadError = errDeviceLost
		f.fails(`step {"ticks": 1}`, rpc.KindExited, "the device is lost")
		after, err := os.ReadFile(f.process.Config.Trace)
		f.check(err)
		if len(before) == 0 || len(after) != len(before) {
			f.t.Errorf("the trace went from %d bytes to %d", len(before), len(after))
		}
	})
}
