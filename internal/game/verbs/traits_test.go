package verbs_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/game/gestures"
	"github.com/ebipilot/ebipilot/internal/game/registry"
	"github.com/ebipilot/ebipilot/internal/game/verbs"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/rpc"
)

// allVerbs has the private verbs too, which the catalogue does not list.
func allVerbs() []*catalog.Verb {
	return append(catalog.Verbs(),
		catalog.Of(catalog.Mark{}),
		catalog.Of(catalog.Pace{}),
		catalog.Of(catalog.Where{}),
		catalog.Of(catalog.SaveCoverage{}),
		catalog.Of(probe.Play{}),
	)
}

// sampleParams has parameters for the verbs that need some. A verb that is missing is
// called with none.
var sampleParams = map[string]string{
	"clipboard": `{"text": "a"}`,
	"clock":     `{"advance": "1h"}`,
	"custom":    `{"name": "noop"}`,
	"expect":    `{"condition": "X == 0"}`,
	"golden":    `{"name": "sample", "dir": ".", "update": true}`,
	"image":     `{"path": "X"}`,
	"resize":    `{"width": 40, "height": 30}`,
	"rewind":    `{"to": "1"}`,
	"set":       `{"path": "X", "value": 0}`,
	"skip_draw": `{"set": "on"}`,
	"speed":     `{"tps": 30}`,
	"why":       `{"path": "X"}`,
	"profile":   `{"kind": "heap", "output": "heap.prof"}`,
}

func sampleOf(verb *catalog.Verb) string {
	if params, found := sampleParams[verb.Name]; found {
		return params
	}
	return "{}"
}

func TestEveryVerbIsHandledAsItsTraitsSay(t *testing.T) {
	for _, verb := range allVerbs() {
		if has := verbs.HasHandler(verb); has == verb.ForOwner {
			t.Errorf("%s: ForOwner is %v, and so is whether the game has a handler", verb.Name, has)
		}
		if has := verbs.HasChange(verb); has != verb.Recorded {
			t.Errorf("%s: Recorded is %v, but whether it uses onRecorded is %v", verb.Name, verb.Recorded, has)
		}
		isInput := verb.Params.Implements(reflect.TypeFor[rpc.Gesture]())
		if isInput && !gestures.Defined(verb) {
			t.Errorf("%s can be in a timeline, but has no gesture", verb.Name)
		}
	}
}

func TestAVerbThatIsNotMarkedRunsNoTicks(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, verb := range allVerbs() {
		if verb.RunsTicks {
			continue
		}
		withGame(t, func(f *fixture) {
			_, failure := f.call(verb.Name + " " + sampleOf(verb))
			if failure != nil && failure.Kind == rpc.KindUsage {
				t.Errorf("%s needs an entry in sampleParams: %v", verb.Name, failure)
			}
			if tick := f.game.Instance.Loop().Tick(); tick != 1 {
				t.Errorf("%s ran %d ticks", verb.Name, tick-1)
			}
			if f.game.Instance.Loop().Quitting() {
				// A fake process never ends by itself, so the agent is left waiting to end it.
				<-f.process.Aborted
			}
		})
	}
}

func journalledCalls(written journal.Journal) []journal.Entry {
	var calls []journal.Entry
	for _, entry := range written.Entries {
		if entry.Call != nil {
			calls = append(calls, entry)
		}
	}
	return calls
}

func TestARecordedVerbIsJournalledAndRefusedDuringAReplay(t *testing.T) {
	for _, verb := range allVerbs() {
		if !verb.Recorded {
			continue
		}
		request := verb.Name + " " + sampleOf(verb)
		withFixture(t, func(f *fixture) {
			f.register("noop", func(c registry.CommandContext) { c.Respond("") })
			f.process.Clipboard.Connect(nil)
			f.past.Tick = 3
			f.start()
			f.fails(request, rpc.KindRefused, "the game is being replayed to tick 3")

			f.ok(`step {"ticks": 2}`)
			f.ok(request)
			f.ok(strings.Replace(request, "{", `{"no_record": true, `, 1))
			calls := journalledCalls(f.journal())
			if len(calls) != 2 || calls[0].Call.Verb != verb.Name || calls[0].Unrecorded || !calls[1].Unrecorded {
				t.Errorf("%s is journalled as %+v", verb.Name, calls)
			}
		})
	}
}

func TestOnlyRecordedVerbsCanBeReplayed(t *testing.T) {
	for _, verb := range allVerbs() {
		call := journal.Call{Verb: verb.Name, Params: []byte(sampleOf(verb))}
		_, decodeErr := call.Decode()
		want := ""
		switch {
		case verb.Recorded:
		case decodeErr != nil:
			want = `"failures"`
		default:
			want = verb.Name + " cannot be replayed"
		}
		withFixture(t, func(f *fixture) {
			f.register("noop", func(registry.CommandContext) {})
			f.process.Clipboard.Connect(nil)
			f.past = journal.Journal{Tick: 1, Entries: []journal.Entry{{Tick: 1, Call: &call}}}
			f.start()
			result, _ := f.call("ebipilot.mark")
			failed := strings.Contains(string(result), `"failures"`)
			if failed == verb.Recorded || !strings.Contains(string(result), want) {
				t.Errorf("%s: the replay gave %s", verb.Name, result)
			}
		})
	}
}

func TestTheOwnersVerbsAreReferredToIt(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.process.Config.Control = "/run/owner.sock"
		f.start()
		f.fails("reset", rpc.KindRefused, "the game's owner answers reset; send it to /run/owner.sock")
	})
}
