package gamelog

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// testLog is a Log, with the end of its file that a game would print to.
type testLog struct {
	*Log
	t      *testing.T
	output *os.File
}

func newTestLog(t *testing.T) testLog {
	t.Helper()
	path := filepath.Join(t.TempDir(), "log")
	output, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = output.Close() })
	log, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = log.Close() })
	return testLog{Log: log, t: t, output: output}
}

func (l testLog) print(text string) {
	l.t.Helper()
	if _, err := l.output.WriteString(text); err != nil {
		l.t.Fatal(err)
	}
}

// mustRead is Read, but fails the test on an error.
func (l testLog) mustRead(now, since, cursor int64) (lines []Line, next int64, dropped bool) {
	l.t.Helper()
	lines, next, dropped, err := l.Read(now, since, cursor)
	if err != nil {
		l.t.Fatal(err)
	}
	return lines, next, dropped
}

func TestLinesCarryTheTickTheyBeganIn(t *testing.T) {
	log := newTestLog(t)
	log.print("start\r\nhalf")
	log.Mark(0)
	log.Mark(1)
	log.print(" done\n\nopen")
	lines, cursor, dropped := log.mustRead(2, 0, 0)
	want := []Line{
		{Tick: 0, Text: "start"},
		{Tick: 0, Text: "half done"},
		{Tick: 2, Text: ""},
		{Tick: 2, Text: "open", Partial: true},
	}
	if dropped || !slices.Equal(lines, want) {
		t.Errorf("got %v, dropped %t", lines, dropped)
	}

	log.print(" end\n")
	lines, _, _ = log.mustRead(3, 0, cursor)
	if !slices.Equal(lines, []Line{{Tick: 3, Text: " end"}}) {
		t.Errorf("after the cursor came %v", lines)
	}
}

func TestEndlessOutputIsBoundedAndSaysSo(t *testing.T) {
	const (
		ticks   = 300
		padding = 100_000
	)
	log := newTestLog(t)
	for tick := range int64(ticks) {
		log.print(fmt.Sprintln(tick, strings.Repeat("x", padding)))
		log.Mark(tick)
	}
	lines, _, dropped := log.mustRead(ticks, 0, 0)
	info, err := log.output.Stat()
	if err != nil {
		t.Fatal(err)
	}
	if !dropped || info.Size() > maxFileSize || len(lines) < tailSize/(padding+10) {
		t.Fatalf("got %d lines from %d bytes, dropped %t", len(lines), info.Size(), dropped)
	}
	for i, line := range lines {
		tick := int64(ticks - len(lines) + i)
		if line.Tick != tick || !strings.HasPrefix(line.Text, fmt.Sprint(tick, " x")) {
			t.Fatalf("line %d is %.20q at tick %d", i, line.Text, line.Tick)
		}
	}

	lines, _, dropped = log.mustRead(ticks, ticks-2, 0)
	if dropped || len(lines) != 2 {
		t.Errorf("the last two ticks gave %d lines, dropped %t", len(lines), dropped)
	}
}

func TestOneReadHasOnlyTheLatestLines(t *testing.T) {
	log := newTestLog(t)
	log.print(strings.Repeat("\n", 3*maxLines) + "last\n")
	lines, _, dropped := log.mustRead(1, 0, 0)
	if !dropped || len(lines) != maxLines || lines[maxLines-1].Text != "last" {
		t.Errorf("got %d lines, dropped %t", len(lines), dropped)
	}
}

func TestTheFileMayBeEmptiedFromOutside(t *testing.T) {
	log := newTestLog(t)
	log.print("a long first line\n")
	log.Mark(1)
	if err := os.Truncate(log.output.Name(), 5*maxFileSize); err != nil {
		t.Fatal(err)
	}
	TruncateIfHuge(log.output.Name())
	log.print("next\n")
	lines, _, dropped := log.mustRead(2, 0, 0)
	if !dropped || !slices.Equal(lines, []Line{{Tick: 2, Text: "next"}}) {
		t.Errorf("got %.100v, dropped %t", lines, dropped)
	}
}
