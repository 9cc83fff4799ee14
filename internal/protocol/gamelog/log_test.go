package gamelog

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func newLog(t *testing.T) (log *Log, say func(string), path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "log")
	out, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err == nil {
		log, err = Open(path)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = out.Close(), log.Close() })
	return log, func(text string) {
		if _, err := out.WriteString(text); err != nil {
			t.Fatal(err)
		}
	}, path
}

func TestLinesCarryTheTickTheyBeganIn(t *testing.T) {
	log, say, _ := newLog(t)
	say("start\r\nhalf")
	log.Mark(0)
	log.Mark(1)
	say(" done\n\nopen")
	lines, cursor, dropped, err := log.Read(2, 0, 0)
	want := []Line{{0, "start", false}, {0, "half done", false}, {2, "", false}, {2, "open", true}}
	if err != nil || dropped || !slices.Equal(lines, want) {
		t.Errorf("got %v, %t, %v", lines, dropped, err)
	}
	say(" end\n")
	if lines, _, _, _ := log.Read(3, 0, cursor); !slices.Equal(lines, []Line{{3, " end", false}}) {
		t.Errorf("after the cursor came %v", lines)
	}
}

func TestEndlessOutputIsBoundedAndSaysSo(t *testing.T) {
	log, say, path := newLog(t)
	const ticks = 300
	for tick := range int64(ticks) {
		say(fmt.Sprintln(tick, strings.Repeat("x", 100_000)))
		log.Mark(tick)
	}
	lines, _, dropped, err := log.Read(ticks, 0, 0)
	info, _ := os.Stat(path)
	if err != nil || !dropped || info.Size() > maxFile || len(lines) < keep/100_010 {
		t.Fatalf("got %d lines from %d bytes, dropped %t, %v", len(lines), info.Size(), dropped, err)
	}
	for i, l := range lines {
		if tick := int64(ticks - len(lines) + i); l.Tick != tick || !strings.HasPrefix(l.Text, fmt.Sprint(tick, " x")) {
			t.Fatalf("line %d is %.20q at tick %d", i, l.Text, l.Tick)
		}
	}
	if lines, _, dropped, _ := log.Read(ticks, ticks-2, 0); dropped || len(lines) != 2 {
		t.Errorf("the last two ticks gave %d lines, dropped %t", len(lines), dropped)
	}
}

func TestOneReadHasOnlyTheLatestLines(t *testing.T) {
	log, say, _ := newLog(t)
	say(strings.Repeat("\n", 3*maxLines) + "last\n")
	if lines, _, dropped, err := log.Read(1, 0, 0); err != nil || !dropped || len(lines) != maxLines || lines[maxLines-1].Text != "last" {
		t.Errorf("got %d lines, dropped %t, %v", len(lines), dropped, err)
	}
}

func TestTheFileMayBeEmptiedFromOutside(t *testing.T) {
	log, say, path := newLog(t)
	say("a long first line\n")
	log.Mark(1)
	if err := os.Truncate(path, 5*maxFile); err != nil {
		t.Fatal(err)
	}
	Bound(path)
	say("next\n")
	if lines, _, dropped, err := log.Read(2, 0, 0); err != nil || !dropped || !slices.Equal(lines, []Line{{2, "next", false}}) {
		t.Errorf("got %.100v, dropped %t, %v", lines, dropped, err)
	}
}
