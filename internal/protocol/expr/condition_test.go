package expr

import (
	"fmt"
	"strings"
	"testing"
)

// outline prints a tree with each operator or function before its arguments.
func outline(n *Node) string {
	switch n.Kind {
	case LiteralNode, JSONNode:
		return n.Text
	case PathNode:
		return n.Path.String()
	case CustomNode:
		return fmt.Sprintf("<%s|%s|%s>", n.Name, n.Request, n.Path)
	default:
		parts := []string{n.Name}
		for _, arg := range n.Args {
			parts = append(parts, outline(arg))
		}
		return "(" + strings.Join(parts, " ") + ")"
	}
}

func TestConditionTrees(t *testing.T) {
	trees := map[string]string{
		`a || b && !c`:                `(|| a (&& b (! c)))`,
		`a-1-2 <= -b * (c + 1e-3)`:    `(<= (- (- a 1) 2) (* (- b) (+ c 1e-3)))`,
		`0x1e+1 == 31`:                `(== (+ 0x1e 1) 31)`,
		`event("died", 5)`:            `(event "died" 5)`,
		`any(items.0, it == 'a')`:     `(any items[0] (== it 'a'))`,
		`state:stats:a.b >= [1]`:      `(>= @stats.a.b [1])`,
		`custom:say:hi.there == "x"`:  `(== <say|hi.there|.> "x")`,
		`custom:get:id=<1.hp != 3`:    `(!= <get|id=<1|hp> 3)`,
		`custom:get:{"x": 1.5}.y < 3`: `(< <get|{"x": 1.5}|y> 3)`,
	}
	for text, want := range trees {
		c, err := ParseCondition(text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		if got := outline(c.Root); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestMalformedConditions(t *testing.T) {
	messages := map[string]string{
		``:                     `it is empty`,
		`score = 7`:            `equality is written "=="`,
		`score ==`:             `a value is missing at the end`,
		`(score == 7`:          `a ")" is missing`,
		`1 < score < 9`:        `do not chain`,
		`score + 1`:            `not a yes-or-no question`,
		`nil`:                  `not a yes-or-no question`,
		`lne(enemies) == 0`:    `did you mean "len"?`,
		`any(enemies)`:         `takes 2 argument(s)`,
		`event("a", 1, 2)`:     `event takes 1 argument(s), not 3`,
		`name == "open`:        `not closed`,
		`score == 1x`:          `"1x" is not a number`,
		`state:a:b == hero`:    `a string needs its quotes`,
		`state:a == 1`:         `state:NAME:PATH`,
		`custom:a:b=1.[ == 1`:  `bad path`,
		`len(enemies; 1) == 0`: `expected ")" before "; 1) == 0"`,

		strings.Repeat("(", 1e4): `more than 1000 parts`,
		strings.Repeat("(", 1e6): `over the limit of 16 KiB`,
	}
	for text, want := range messages {
		_, err := ParseCondition(text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %.200v, want %s", text, err, want)
		}
	}
}

func TestCallsFindsAFunctionAtAnyDepth(t *testing.T) {
	callsText := map[string]bool{
		`text("Play")`:                     true,
		`a && !any(labels, text(it.name))`: true,
		`len(text) == 1`:                   false,
		`custom:text:a == 1`:               false,
	}
	for text, want := range callsText {
		c, err := ParseCondition(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := c.Calls("text"); got != want {
			t.Errorf("%s: got %t", text, got)
		}
	}
}
