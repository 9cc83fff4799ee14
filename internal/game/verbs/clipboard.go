package verbs

import (
	"errors"

	"github.com/ebipilot/ebipilot/internal/game/clipboard"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
	"github.com/ebipilot/ebipilot/rpc"
)

var clipboardChange = changeOf(applyClipboard)

var errNoClipboard = errors.New("the game cannot reach the virtual clipboard: it was built with hooks in neither " +
	protocol.DesignClipboardModule + " nor " + protocol.AtottoClipboardModule)

func init() { onRecorded(clipboardChange, useClipboard) }

func applyClipboard(g *Game, p rpc.Clipboard) error {
	board := &g.Process.Clipboard
	if !board.IsConnected() {
		return errNoClipboard
	}
	board.Write(clipboard.Text, []byte(*p.Text))
	board.MakeVirtual()
	return nil
}

func useClipboard(g *Game, r request, p rpc.Clipboard) (rpc.ClipboardResult, error) {
	if g.Process.Page != nil {
		return rpc.ClipboardResult{}, bridge.Clipboard.Refusal()
	}
	return read(g, r, func() (rpc.ClipboardResult, error) {
		if p.Text != nil {
			if _, err := clipboardChange.commit(g, r, p); err != nil {
				return rpc.ClipboardResult{}, err
			}
		}
		board := &g.Process.Clipboard
		result := rpc.ClipboardResult{
			Reply:      g.reply(),
			Text:       string(board.Read(clipboard.Text)),
			ImageBytes: len(board.Read(clipboard.Image)),
		}
		switch {
		case !board.IsConnected():
			result.Warning = errNoClipboard.Error()
		case !board.IsVirtual():
			result.Warning = "the game has the real clipboard, which is not read; this is what the game last copied"
		}
		return result, nil
	})
}
