package state

import (
	"errors"
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"math/rand/v2"
	"testing"

	"github.com/ebipilot/ebipilot/internal/game/registry"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// respond stands in for a game's custom commands. The command "plain" returns its request,
// and any other returns a JSON object that holds the request.
func respond(name, request string) (string, error) {
	if name == "plain" {
		return request, nil
	}
	return fmt.Sprintf(`{"request": %q, "n": 9007199254740993, "list": [1, 2]}`, request), nil
}

func check(text string, w *world) (Verdict, error) {
	c, err := ParseCondition(text)
	if err != nil {
		return Verdict{}, err
	}
	return c.Check(Source{Root: w, Custom: respond})
}

func TestConditions(t *testing.T) {
	registry.AddExporter("my stats", &struct{ Coins int }{Coins: 2})
	defer registry.RemoveExporter("my stats")
	holds := map[string]bool{
		`score == 7`:             true,
		`score==7&&!(speed>0.1)`: true,
		`speed == 0.1`:           true,
		`score == 7.0 && score == 07 && 0x10 > 15`: true,
		`score < -1 || name == "<é>"`:              true,
		`name < 'a'`:                               true,
		`score / 2 == 3 && score / 2.0 == 3.5`:     true,
		`abs(1 - score) == 6 && score % 4 == 3`:    true,
		`odd[2] == 18446744073709551615`:           true,
		`odd[2] == 18446744073709551614`:           false,
		`odd[2] + 1 > odd[2] && odd[1] < 0`:        true,
		`none == nil && empty == nil`:              true,
		`enemies[0] == nil || onDeath == null`:     false,
		`enemies.1.hp > enemies.0.hp`:              true,
		`len(enemies) == 3 && len(name) == 4`:      true,
		`any(enemies, it.hp < 5)`:                  true,
		`all(enemies, it.hp > 0)`:                  false,
		`all(empty, it > 0)`:                       true,
		`count(enemies, it.hp < score) == 1`:       true,
		`any(grid, any(it, it == 4))`:              true,
		`any(byPoint, it.key.X == 2 && it.value)`:  true,
		`all(byName, it > 0)`:                      true,
		`contains(name, "é")`:                      true,
		`contains(byName, "fire ball")`:            true,
		`contains(grid[0], 3)`:                     false,
		`changed(score)`:                           false,
		`@my\ stats.coins == 2`:                    true,

		// A path that is absent for now is neither true nor an error.
		`empty[0] == 1`:                false,
		`!(empty[0] == 1)`:             false,
		`none.hp > 0`:                  false,
		`scene.level == 1`:             false,
		`empty[0] == 1 || score == 7`:  true,
		`!any(byTile, it.key.hpp > 0)`: false,

		`state:my stats:Coins >= 2`:                        true,
		`state::byName.a\.b != 2`:                          false,
		`state::grid == [[1, 2], [3, 4.0]]`:                true,
		`state::byName == {"fire ball": 1, "a.b": 2}`:      true,
		`state::name == "a == b"`:                          false,
		`custom:plain:hello.world == "hello.world"`:        true,
		`custom:plain:12 > 11`:                             true,
		`custom:json:id=ok.request == "id=ok"`:             true,
		`custom:json:{"x": 1.5}.request == "{\"x\": 1.5}"`: true,
		`custom:json:a=<1.n == 9007199254740992`:           false,
		`custom:plain:k=1.absent == 1`:                     false,
		`custom:json:a=1.list.1 == 2`:                      true,
	}
	for text, want := range holds {
		got, err := check(text, newWorld())
		if err != nil || got.Holds != want {
			t.Errorf("%s: got %t (%s), %v", text, got.Holds, got.Actual(), err)
		}
	}
}

// The conditions that do not even parse are tested in package expr.
func TestConditionsThatDoNotFitTheGame(t *testing.T) {
	messages := map[string]string{
		`score`:                    `score is 7, not true or false`,
		`score == "7"`:             `cannot compare 7 with "7"`,
		`name > 1`:                 `name is "<é>", not a number`,
		`len(score) == 1`:          `not a list or a map`,
		`score / 0 == 1`:           `division by zero`,
		`scroe == 7`:               `did you mean "score"?`,
		`any(enemies, it.hpp > 1)`: `did you mean "hp"?`,
	}
	for text, want := range messages {
		if _, err := check(text, newWorld()); !errorContains(err, want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestEveryFunctionThatParsesIsImplemented(t *testing.T) {
	for _, name := range expr.FunctionNames() {
		arg := &node{kind: expr.LiteralNode}
		call := &node{kind: expr.CallNode, name: name, args: []*node{arg, arg}}
		if _, err := new(evaluator).call(call); errorContains(err, "not implemented") {
			t.Error(err)
		}
	}
}

func TestVerdictSaysWhatWasFound(t *testing.T) {
	verdict, err := check(`score > 9 || score < 0 || len(enemies) == 0 || empty[0] == 1`, newWorld())
	if err != nil {
		t.Fatal(err)
	}
	const want = `score was 7, len(enemies) was 3, cannot read empty[0]: empty has no element "0"; it is empty`
	if got := verdict.Actual(); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	if !errors.Is(verdict.Missing(), ErrPathNotFound) {
		t.Errorf("Missing gave %v", verdict.Missing())
	}
}

func TestChangedComparesWithTheFirstCheck(t *testing.T) {
	w := newWorld()
	c := mustCondition("changed(enemies)")
	expect := func(when string, want bool) {
		t.Helper()
		verdict, err := c.Check(Source{Root: w})
		if err != nil || verdict.Holds != want {
			t.Errorf("%s: got %t, %v", when, verdict.Holds, err)
		}
	}
	expect("at the first check", false)
	expect("at the second check", false)
	w.enemies[1].hp--
	expect("after a change", true)
}

// expressionMaker writes random expressions over constants, which are also valid Go.
type expressionMaker struct{ random *rand.Rand }

func (m expressionMaker) pick(choices ...string) string {
	return choices[m.random.IntN(len(choices))]
}

func (m expressionMaker) number(depth int) string {
	form := m.random.IntN(4)
	switch {
	case depth == 0:
		return fmt.Sprint(m.random.IntN(9))
	case form == 0:
		return m.pick("(", "-(") + m.number(depth-1) + ")"
	case form == 1:
		// The divisor is a constant, so that it is never 0.
		return m.number(depth-1) + m.pick(" / ", " % ") + fmt.Sprint(1+m.random.IntN(5))
	}
	return m.number(depth-1) + m.pick(" + ", " - ", " * ") + m.number(depth-1)
}

func (m expressionMaker) truth(depth int) string {
	switch {
	case depth == 0:
		return m.number(2) + m.pick("==", "!=", "<=", ">=", "<", ">") + " " + m.number(2)
	case m.random.IntN(3) == 0:
		return m.pick("(", "!(") + m.truth(depth-1) + ")"
	}
	return m.truth(depth-1) + m.pick(" && ", " || ") + m.truth(depth-1)
}

// Random expressions mean what they mean to Go's own type checker.
func TestExpressionsAgreeWithGo(t *testing.T) {
	maker := expressionMaker{random: rand.New(rand.NewPCG(5, 6))}
	for range 1000 {
		text := maker.truth(2)
		want, err := types.Eval(token.NewFileSet(), nil, token.NoPos, text)
		if err != nil {
			t.Fatal(err)
		}
		got, err := check(text, nil)
		if err != nil || got.Holds != constant.BoolVal(want.Value) {
			t.Fatalf("%s: got %t, %v; Go says %v", text, got.Holds, err, want.Value)
		}
	}
}
