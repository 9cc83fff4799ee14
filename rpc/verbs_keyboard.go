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
	Key           string `json:"key" short:"k" arg:"word" required:"true" complete:"keys" help:"a key's name, such as KeyA, space or ArrowUp, or a chord such as Ctrl+S"`
	Action        Action `json:"action" short:"a" enum:"press,release,hold" default:"hold" help:"what to do with the key"`
	DurationTicks int64  `json:"duration_ticks" short:"d" min:"0" max:"1000000000" default:"6" help:"how many ticks a hold lasts; 0 means the default"`
	Silent        bool   `json:"silent" tool:"-" help:"type no character and flip no lock"`
	Async         bool   `json:"async" help:"run no tick: the input starts on the next one"`
}

// Type types text. Each character takes two ticks, one with its key down and one with it
// released. A character that a US keyboard lacks arrives with no key.
type Type struct {
	gesture[Ack]
	Text   string `json:"text" short:"t" arg:"rest" required:"true" help:"the text; a newline, tab or backspace in it presses that key"`
	AtOnce bool   `json:"at_once" help:"give all of it in one tick and press no key, as an input method does"`
	Async  bool   `json:"async" tool:"-" help:"run no tick: the input starts on the next one"`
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
				"up, changes nothing. A printable key also types its character, as on a US keyboard.",
			Example: "ebipilot input --key KeyD --action hold --duration_ticks 10\n" +
				"ebipilot input space\n" +
				"ebipilot input --key Ctrl+S",
		},
		Traits: catalog.Traits{RunsTicks: true, Tool: true},
		Check:  checkInput,
		Text:   func(p Input, _ Ack) string { return fmt.Sprintf("OK: input %s %s", p.Action, p.Key) },
	})
	catalog.Declare(catalog.Spec[Type, Ack]{
		Doc: catalog.Doc{
			Name:    "type",
			Group:   catalog.GroupInput,
			Summary: "Type text",
			Help: "Each character takes two ticks: one with its key down, and Shift if it needs it, and one released.\n" +
				"A character that a US keyboard lacks arrives with no key. Fields of exp/textinput get the text too.",
			Example: `ebipilot type --text "Héllo, 世界"`,
		},
		Traits: catalog.Traits{RunsTicks: true, Tool: true},
		Check:  checkType,
		Text:   func(p Type, _ Ack) string { return fmt.Sprintf("OK: typed %q", p.Text) },
	})
	catalog.Declare(catalog.Spec[Keys, KeysResult]{
		Doc: catalog.Doc{
			Name:    "keys",
			Group:   catalog.GroupInput,
			Summary: "List the names of the keys",
			Help:    "Wherever a key is named, case and the Key prefix do not matter.",
			Example: "ebipilot keys",
		},
		Traits: catalog.Traits{ReadOnly: true},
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

func checkType(p *Type) error {
	p.Text = strings.ReplaceAll(p.Text, "\r\n", "\n")
	if n := utf8.RuneCountInString(p.Text); n > maxTyped {
		return catalog.Errorf("text", "text has %d characters, which is over the limit of %d", n, maxTyped)
	}
	for _, char := range p.Text {
		// A newline, a tab or a backspace is not printable, but can be typed as its key.
		_, _, hasKey := keys.ForChar(char)
		typedAsKey := hasKey && !p.AtOnce
		if !unicode.IsPrint(char) && !typedAsKey {
			return catalog.Errorf("text", "%U cannot be typed: the engine passes on only printable characters", char)
		}
	}
	return nil
}
