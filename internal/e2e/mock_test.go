package e2e

import (
	"strings"
	"testing"
)

// This test runs the tests in testdata/api/mocked, as a user would.
func TestMock(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		dir := userModule(t, engine, "mocked")
		out := runFailing(t, dir, nil, "ebipilot", "exec", "--", "go", "test", "-count=1", "./mocked")
		if strings.Count(out, "--- FAIL") != 1 {
			t.Errorf("only TestMustFail should fail, but got:\n%s", out)
		}
		wantContains(t, "the output", out, "Update failed at tick 1: no level")

		// A display must change nothing.
		display := "DISPLAY=" + startXvfb(t, "800x600")
		run(t, dir, []string{display}, "ebipilot", "exec", "--", "go", "test", "-count=1", "./mocked", "-run=TestDraw")

		// Without a display, the older stock engines panic before any test runs.
		if engine != newestEngine(t) {
			return
		}
		run(t, dir, nil, "ebipilot", "exec", "--", "go", "test", "-count=1", "./mocked", "-race", "-skip=MustFail")

		out = runFailing(t, dir, nil, "go", "test", "-count=1", "./mocked", "-run=TestTwo")
		wantContains(t, "the output on the stock engine", out, `Run it as "ebipilot exec -- go test ./..."`)
	})
}
