package verbs_test

import (
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/game/clipboard"
	"github.com/ebipilot/ebipilot/rpc"
)

func TestAGameKeepsTheRealClipboardUntilItIsSet(t *testing.T) {
	withGame(t, func(f *fixture) {
		board := &f.process.Clipboard
		board.Connect(nil)
		board.Write(clipboard.Text, []byte("copied"))
		f.ok("clipboard {}", `"text":"copied"`, "the game has the real clipboard")
		board.Write(clipboard.Image, []byte("png"))
		f.ok("clipboard {}", `"text":""`, `"image_bytes":3`)
		if calls := journalledCalls(f.journal()); board.IsVirtual() || len(calls) > 0 {
			t.Errorf("after reading, virtual is %v and the journal has %+v", board.IsVirtual(), calls)
		}

		f.ok(`clipboard {"text": ""}`)
		calls := journalledCalls(f.journal())
		if !board.IsVirtual() || len(calls) != 1 || string(calls[0].Call.Params) != `{"text":""}` {
			t.Errorf("after emptying, virtual is %v and the journal has %+v", board.IsVirtual(), calls)
		}
	})
}

func TestTheClipboardSaysWhatItCannotDo(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.ok("clipboard {}", `"warning":"the game cannot reach the virtual clipboard`)
		f.fails(`clipboard {"text": "a"}`, rpc.KindRefused, "the game cannot reach the virtual clipboard")
		f.fails(`clipboard {"text": "`+strings.Repeat("é", 100_001)+`"}`, rpc.KindUsage, "but has 100001")
	})
}
