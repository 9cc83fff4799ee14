package fork

import "github.com/ebipilot/ebipilot/internal/protocol"

// Libraries has an entry for each of protocol.HookedModules.
var Libraries = []Library{etxt, designClipboard, atottoClipboard}

var (
	etxt = Library{
		Module: protocol.EtxtModule,
		Loss:   "text drawn with etxt %s cannot be read",
		folder: "etxt",
		hooks:  etxtHooks,
	}
	designClipboard = Library{
		Module: protocol.DesignClipboardModule,
		Loss:   protocol.DesignClipboardModule + " %s will use the real clipboard, even when headless",
		folder: "clipboard/design",
		hooks:  designClipboardHooks,
	}
	atottoClipboard = Library{
		Module: protocol.AtottoClipboardModule,
		Loss:   protocol.AtottoClipboardModule + " %s will use the real clipboard, even when headless",
		folder: "clipboard/atotto",
		hooks:  atottoClipboardHooks,
	}
)

var etxtHooks = []libraryHook{
	{
		receiver:  "Renderer",
		function:  "fractDraw",
		params:    []string{"target", "text"},
		statement: "defer pilotEnd(pilotBegin(target, text, false))",
	},
	{
		receiver:  "Renderer",
		function:  "fractDrawWithWrap",
		params:    []string{"target", "text"},
		statement: "defer pilotEnd(pilotBegin(target, text, true))",
		optional:  true,
	},
	{
		receiver:  "Renderer",
		function:  "getGlyphIndex",
		params:    []string{"codePoint"},
		result:    "pilotIndex",
		statement: "defer func() { pilotLookedUp(codePoint, int(pilotIndex)) }()",
	},
	{
		receiver:  "Renderer",
		function:  "loadGlyphMask",
		params:    []string{"index", "origin"},
		result:    "pilotMask",
		statement: "defer func(glyph, y int) { pilotLoaded(pilotMask, glyph, y) }(int(index), int(origin.Y))",
	},
}

var designClipboardHooks = []libraryHook{
	{
		function:  "Init",
		signature: "func() error",
		statement: "if pilotIsVirtual() { return nil }",
	},
	{
		function:  "Read",
		signature: "func(t Format) []byte",
		statement: "if data, done := pilotRead(t); done { return data }",
	},
	{
		function:  "Write",
		signature: "func(t Format, buf []byte) <-chan struct{}",
		statement: "if replaced, done := pilotWrite(t, buf); done { return replaced }",
	},
	{
		function:  "Watch",
		signature: "func(ctx context.Context, t Format) <-chan []byte",
		statement: "if changes, done := pilotWatch(ctx, t); done { return changes }",
	},
}

var atottoClipboardHooks = []libraryHook{
	{
		function:  "ReadAll",
		signature: "func() (string, error)",
		statement: "if text, done := pilotRead(); done { return text, nil }",
	},
	{
		function:  "WriteAll",
		signature: "func(text string) error",
		statement: "if pilotWrite(text) { return nil }",
	},
}
