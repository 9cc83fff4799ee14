package e2e

import (
	"os/exec"
	"strings"
	"testing"
)

func TestMock(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		dir := userModule(t, engine, "mocked")
		goTest := func(wrapper []string, args ...string) (string, error) {
			command := append(append(wrapper, "go", "test", "-count=1", "./mocked"), args...)
			cmd := exec.Command(command[0], command[1:]...)
			cmd.Dir = dir
			out, err := cmd.CombinedOutput()
			return string(out), err
		}
		withFork := []string{"ebipilot", "exec", "--"}
		if out, err := goTest(withFork); err == nil || strings.Count(out, "--- FAIL") != 1 || !strings.Contains(out, "Update failed at tick 1: no level") {
			t.Errorf("only TestMustFail should, but got %v:\n%s", err, out)
		}
		// Without a display, the older stock engines panic before any test runs.
		if engine != newestEngine(t) {
			return
		}
		if out, err := goTest(withFork, "-race", "-skip=MustFail"); err != nil {
			t.Errorf("got %v:\n%s", err, out)
		}
		if out, err := goTest(nil, "-run=TestTwo"); err == nil || !strings.Contains(out, `Run it as "ebipilot exec -- go test ./..."`) {
			t.Errorf("got %v:\n%s", err, out)
		}
	})
}
