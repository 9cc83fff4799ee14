package why

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/history/watchpoint"
	"github.com/ebipilot/ebipilot/internal/protocol/watched"
	"github.com/ebipilot/ebipilot/rpc"
)

// The words of the route to list[0].
const (
	listPointer = iota
	element
)

func readingOf(value uint64) watched.Reading {
	return watched.Reading{Contents: []uint64{1, value}, Value: json.RawMessage(fmt.Sprint(value))}
}

// sampleHit is a write to a word by a line, after which list[0] has a value.
type sampleHit struct {
	word, line int
	value      uint64
}

// catchOf is for a tick in which list[0] went from 0 to 5.
func catchOf(hits ...sampleHit) catch {
	words := []watched.Word{{Path: "list", Role: watched.Pointer}, {Path: "list[0]", Role: watched.Value}}
	c := catch{route: watched.Route{Words: words, Format: watched.Signed}, before: readingOf(0), after: readingOf(5)}
	for _, hit := range hits {
		c.hits = append(c.hits, watchpoint.Hit{Words: []int{hit.word}, After: readingOf(hit.value)})
		site := rpc.CallSite{Place: fmt.Sprint("line", hit.line), Stack: []rpc.StackFrame{{Line: hit.line}}}
		c.sites = append(c.sites, site)
	}
	return c
}

func TestWhatIsMadeOfATicksHits(t *testing.T) {
	tests := map[string]struct {
		caught              catch
		writes, place, note string
	}{
		"a loop's writes stay apart": {
			caught: catchOf(sampleHit{element, 1, 4}, sampleHit{element, 1, 5}),
			writes: "4 line1; 5 line1; ",
			place:  "line1",
		},
		"one statement's instructions are one write": {
			caught: catchOf(sampleHit{listPointer, 1, 99}, sampleHit{element, 1, 5}),
			writes: "5list line1; ",
			place:  "line1",
		},
		"a list that only moves is left out, and writing the same value is not to blame": {
			caught: catchOf(sampleHit{element, 1, 5}, sampleHit{listPointer, 2, 5}, sampleHit{element, 3, 5}),
			writes: "5 line1; 5 line3; ",
			place:  "line1",
		},
		"no line is blamed if a later write was missed": {
			caught: catchOf(sampleHit{element, 1, 4}),
			writes: "4 line1; ",
			note:   "a later write was not caught",
		},
		"no hits":        {caught: catchOf(), note: "no write was caught"},
		"no watchpoints": {caught: catch{failure: errUnsupported}, note: "there is no line: writes can be caught only"},
	}
	for name, test := range tests {
		change := rpc.LastChange{Path: "list[0]", From: json.RawMessage("0"), To: json.RawMessage("5")}
		note := strings.Join(test.caught.explain(&change), "")
		var writes string
		for _, write := range change.Writes {
			writes += fmt.Sprintf("%s%s %s; ", write.Value, write.Through, write.Place)
		}
		rightNote := strings.HasPrefix(note, test.note) && (note == "") == (test.note == "")
		if writes != test.writes || change.Place != test.place || !rightNote {
			t.Errorf("%s: got the writes %q, the place %q and the note %q", name, writes, change.Place, note)
		}
	}
}
