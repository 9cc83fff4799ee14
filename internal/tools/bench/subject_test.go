package main

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

const (
	repositoryRoot = "../../.."
	goodScript     = `{"version": "1.0", "launch": {"target": "."}, "commands": [{"step": {"ticks": 7}}, /* In play. */]}`
)

// writeList writes a list beside some scripts, and returns its path.
func writeList(t *testing.T, list string) string {
	t.Helper()
	dir := t.TempDir()
	files := map[string]string{
		"list.json":       list,
		"good.pilot.json": goodScript,
		"pong.json":       goodScript,
		"unlaunched.json": `{"version": "1.0", "commands": [{"step": {}}]}`,
		"misspelled.json": `{"version": "1.0", "launch": {"target": "."}, "commands": [{"stpe": {}}]}`,
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, "list.json")
}

// stepLog is a game that notes the ticks of each step.
type stepLog []int64

func (l *stepLog) Do(_ context.Context, params rpc.Params) (json.RawMessage, error) {
	if step, ok := params.(rpc.Step); ok {
		*l = append(*l, step.Ticks)
	}
	return json.RawMessage("{}"), nil
}

func TestAListedGameIsVerifiedInPlay(t *testing.T) {
	list := writeList(t, `{"version": 1, "scripts": ["good.pilot.json"]}`)
	subjects, err := loadSubjects(repositoryRoot, list)
	if err != nil {
		t.Fatal(err)
	}
	subjects, err = only(subjects, "good")
	if err != nil {
		t.Fatal(err)
	}
	verified := subjects[0].verified
	if verified.Dir != filepath.Dir(list) {
		t.Errorf("the script's paths start from %s", verified.Dir)
	}
	var steps stepLog
	if _, err := verified.RunOn(t.Context(), &steps, nil); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(steps, stepLog{7, verifiedTicks}) {
		t.Errorf("the steps ran %v ticks", steps)
	}
}

func TestABadListIsRefusedWithItsCause(t *testing.T) {
	for list, cause := range map[string]string{
		`{"version": 1,`:                                 "it is not JSON",
		`["good.pilot.json"]`:                            "it must look like",
		`{"version": 1, "games": []}`:                    `unknown field "games"`,
		`{"scripts": ["good.pilot.json"]}`:               "its version must be 1",
		`{"version": 1}`:                                 "it has no scripts",
		`{"version": 1, "scripts": ["absent.json"]}`:     "absent.json",
		`{"version": 1, "scripts": ["unlaunched.json"]}`: "has no launch block",
		`{"version": 1, "scripts": ["misspelled.json"]}`: "misspelled.json:1:",
		`{"version": 1, "scripts": ["pong.json"]}`:       "a game called pong already",
	} {
		_, err := loadSubjects(repositoryRoot, writeList(t, list))
		if err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), "list.json") {
			t.Errorf("%s gave %v, want an error with the list's name and %q", list, err, cause)
		}
	}
}
