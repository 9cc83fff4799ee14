package rpc

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
)

// maxTyped is how many characters one Type may have.
const maxTyped = 100_000

// Input presses, releases or holds a key, or a chord such as "Ctrl+S". A press or a release
// takes one tick. A hold keeps the key down for DurationTicks ticks, and takes one more to
// release it.
type Input struct {
	gesture[Ack]
	Key           string `json:"key" short:"k" arg:"word" required:"true" complete:"keys" help:"a name such as KeyA, space or ArrowUp, or a chord such as Ctrl+S"`
	Action        Action `json:"action" short:"a" enum:"press,release,hold" default:"hold" help:"what to do with the key"`
	DurationTicks int64  `json:"duration_ticks" short:"d" min:"0" max:"1000000000" default:"6" help:"how many ticks a hold lasts; 0 means the default"`
	Silent        bool   `json:"silent" tool:"-" help:"type no character and flip no lock"`
	Async         bool   `json:"async" help:"run no tick: the input starts on the next one"`
}

// Type types text. Each keystroke takes two ticks, one with its keys down and one with them
// released. A character that the keyboard's layout lacks arrives with no key. See [Desktop].
//
// With Compose, Text replaces the input method's uncommitted text in one tick, and an empty Text
// cancels that. The next text that is typed is committed in its place.
type Type struct {
	gesture[Ack]
	Text    string `json:"text" short:"t" arg:"rest" help:"the text; a newline, tab or backspace presses that key"`
	AtOnce  bool   `json:"at_once" help:"all in one tick, with no keys, as an input method does"`
	Compose bool   `json:"compose" tool:"-" help:"show it in the focused field of exp/textinput as an input method's uncommitted text; no text cancels that"`
	Async   bool   `json:"async" tool:"-" help:"run no tick: the input starts on the next one"`
}

// Keys asks for the names of the keys that [Input] can press.
type Keys struct{ returns[KeysResult] }

// KeysResult has the names of the engine's key constants, sorted.
type KeysResult struct {
	Reply
	Keys []string `json:"keys"`
}

func init() {
	catalog.Declare(catalog.Spec[Input, Ack]{
		Doc: catalog.Doc{
			Name:    "input",
			Group:   catalog.GroupInput,
			Summary: "Press, release or hold a key or a chord",
			Help: "A press or a release takes one tick. A hold keeps the key down for exactly duration_ticks\n" +
				"ticks and takes one more to release it. Pressing a key that is down, or releasing one that is\n" +
				"up, changes nothing. A printable key also types its character, in the desktop's layout.",
			Example: "ebipilot input --key KeyD --action hold --duration_ticks 10\n" +
				"ebipilot input space\n" +
				"ebipilot input --key Ctrl+S",
		},
		Traits: catalog.Traits{RunsTicks: true, Tool: true, Unpatched: true},
		Check:  checkInput,
		Text:   func(p Input, _ Ack) string { return fmt.Sprintf("OK: input %s %s", p.Action, p.Key) },
	})
	catalog.Declare(catalog.Spec[Type, Ack]{
		Doc: catalog.Doc{
			Name:    "type",
			Group:   catalog.GroupInput,
			Summary: "Type text",
			Help: "Each character takes two ticks: one with its key down, and Shift if it needs it, and one released.\n" +
				"A character that the layout lacks arrives with no key. Fields of exp/textinput get the text too.",
			Example: `ebipilot type --text "Héllo, 世界"` + "\n" +
				"ebipilot type --compose にほん\n" +
				"ebipilot type --at_once 日本",
		},
		Traits: catalog.Traits{RunsTicks: true, Tool: true, Unpatched: true},
		Check:  checkType,
		Text:   typeText,
	})
	catalog.Declare(catalog.Spec[Keys, KeysResult]{
		Doc: catalog.Doc{
			Name:    "keys",
			Group:   catalog.GroupInput,
			Summary: "List the names of the keys",
			Help:    "Wherever a key is named, case and the Key prefix do not matter.",
			Example: "ebipilot keys",
		},
		Traits: catalog.Traits{ReadOnly: true, Unpatched: true},
		Text:   func(_ Keys, r KeysResult) string { return jsonList(r.Keys) },
	})
}

func checkInput(p *Input) error {
	_, spelling, err := keys.ParseChord(p.Key)
	if err != nil {
		return catalog.InField("key", err)
	}
	p.Key = spelling
	p.Action = cmp.Or(p.Action, Hold)
	p.DurationTicks = cmp.Or(p.DurationTicks, defaultHoldTicks)
	return nil
}

func typeText(p Type, r Ack) string {
	switch {
	case !p.Compose:
		return fmt.Sprintf("OK: typed %q", p.Text)
	case p.Text == "":
		return withWarning("OK: composition cancelled", r)
	}
	return withWarning(fmt.Sprintf("OK: composing %q", p.Text), r)
}

func checkType(p *Type) error {
	if p.Text == "" && !p.Compose {
		return catalog.Errorf("text", "text is required, except with compose")
	}
	if p.Compose && p.AtOnce {
		return catalog.Errorf("compose", "compose leaves the text uncommitted and at_once commits it; give only one")
	}
	p.Text = strings.ReplaceAll(p.Text, "\r\n", "\n")
	if n := utf8.RuneCountInString(p.Text); n > maxTyped {
		return catalog.Errorf("text", "text has %d characters, which is over the limit of %d", n, maxTyped)
	}
	for _, char := range p.Text {
		typedAsKey := keys.IsControlChar(char) && !p.AtOnce && !p.Compose
		if !unicode.IsPrint(char) && !typedAsKey {
			return catalog.Errorf("text", "%U cannot be typed: the engine passes on only printable characters", char)
		}
	}
	return nil
}
