package history

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/rpc"
)

func TestALogReadsBackAsItWasKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "history")
	spec := process.Spec{Name: "hero", Options: launch.Options{
		Seed:    new(int64(0)),
		Env:     map[string]string{"A": "b"},
		Size:    rpc.Size{Width: 8, Height: 6},
		Desktop: rpc.Desktop{Scale: 2},
	}}
	log, err := NewLog(path, spec)
	if err != nil {
		t.Fatal(err)
	}
	for tick, name := range []string{"a", "b", "a"} {
		if err := log.AddCheckpoint(name, Moment{Past: journal.Journal{Tick: int64(tick)}}); err != nil {
			t.Fatal(err)
		}
	}
	if got := log.Checkpoints; len(got) != 2 || got[1].Name != "a" || got[1].Past.Tick != 2 {
		t.Errorf("the second checkpoint named a has not replaced the first: %+v", got)
	}

	// The owner is killed while it writes another.
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, append(data, `{"Version":1,"Checkp`...), 0o600); err != nil {
		t.Fatal(err)
	}
	read, err := ReadLog(path)
	if err != nil || !reflect.DeepEqual(read, log) {
		t.Errorf("got  %+v, %v\nwant %+v", read, err, log)
	}
}

func TestALogThatCannotBeUsedSaysWhy(t *testing.T) {
	for contents, want := range map[string]string{
		"":                         "is damaged",
		"[1]":                      "is damaged",
		`{"Options": {"Dir": ""}}`: "launched by another release",
	} {
		path := filepath.Join(t.TempDir(), "history")
		if err := os.WriteFile(path, []byte(contents), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadLog(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", contents, err, want)
		}
	}
}
