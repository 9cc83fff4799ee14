package state

import (
	"errors"
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"math/rand/v2"
	"strings"
	"testing"
)

func check(text string, w *world) (Verdict, error) {
	c, err := ParseCondition(text)
	if err != nil {
		return Verdict{}, err
	}
	return c.Check(Source{Root: w, Custom: func(name, request string) (string, error) {
		if name == "plain" {
			return request, nil
		}
		return fmt.Sprintf(`{"request": %q, "n": 9007199254740993, "list": [1, 2]}`, request), nil
	}})
}

func TestConditions(t *testing.T) {
	Export("my stats", &struct{ Coins int }{2})
	defer Unexport("my stats")
	for text, want := range map[string]bool{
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
		`custom:json:a=1.list.1 == 2`:                      true,
	} {
		if got, err := check(text, newWorld()); err != nil || got.Holds != want {
			t.Errorf("%s: got %t (%s), %v", text, got.Holds, got.Actual(), err)
		}
	}
}

func TestBadConditions(t *testing.T) {
	for text, want := range map[string]string{
		``:                         `it is empty`,
		`score = 7`:                `equality is written "=="`,
		`score ==`:                 `a value is missing at the end`,
		`(score == 7`:              `a ")" is missing`,
		`1 < score < 9`:            `do not chain`,
		`score + 1`:                `not a yes-or-no question`,
		`lne(enemies) == 0`:        `did you mean "len"?`,
		`any(enemies)`:             `takes 2 argument(s)`,
		`name == "open`:            `not closed`,
		`score == 1x`:              `"1x" is not a number`,
		`state:a:b == hero`:        `a string needs its quotes`,
		`state:a == 1`:             `state:NAME:PATH`,
		`score`:                    `score is 7, not true or false`,
		`score == "7"`:             `cannot compare 7 with "7"`,
		`name > 1`:                 `name is "<é>", not a number`,
		`len(score) == 1`:          `not a list or a map`,
		`score / 0 == 1`:           `division by zero`,
		`scroe == 7`:               `did you mean "score"?`,
		`any(enemies, it.hpp > 1)`: `did you mean "hp"?`,

		strings.Repeat("(", 1e4): `more than 1000 parts`,
		strings.Repeat("(", 1e6): `over the limit of 16 KiB`,
	} {
		if _, err := check(text, newWorld()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %.200v, want %s", text, err, want)
		}
	}
}

func TestVerdictSaysWhatWasFound(t *testing.T) {
	v, _ := check(`score > 9 || score < 0 || len(enemies) == 0 || empty[0] == 1`, newWorld())
	if got, want := v.Actual(), `score was 7, len(enemies) was 3, cannot read empty[0]: empty has no element "0"; it is empty`; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	if !errors.Is(v.Missing(), ErrPathNotFound) {
		t.Errorf("Missing gave %v", v.Missing())
	}
}

func TestChangedComparesWithTheFirstCheck(t *testing.T) {
	w := newWorld()
	c, _ := ParseCondition("changed(enemies)")
	for i, want := range []bool{false, false, true} {
		if i == 2 {
			w.enemies[1].hp--
		}
		if v, err := c.Check(Source{Root: w}); err != nil || v.Holds != want {
			t.Errorf("check %d: got %t, %v", i, v.Holds, err)
		}
	}
}

// Random expressions mean what they mean to Go's own type checker.
func TestExpressionsAgreeWithGo(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	var number, truth func(depth int) string
	number = func(depth int) string {
		switch shape := random.IntN(4); {
		case depth == 0:
			return fmt.Sprint(random.IntN(9))
		case shape == 0:
			return pick("(", "-(") + number(depth-1) + ")"
		case shape == 1:
			return number(depth-1) + pick(" / ", " % ") + fmt.Sprint(1+random.IntN(5))
		}
		return number(depth-1) + pick(" + ", " - ", " * ") + number(depth-1)
	}
	truth = func(depth int) string {
		switch {
		case depth == 0:
			return number(2) + pick("==", "!=", "<=", ">=", "<", ">") + " " + number(2)
		case random.IntN(3) == 0:
			return pick("(", "!(") + truth(depth-1) + ")"
		}
		return truth(depth-1) + pick(" && ", " || ") + truth(depth-1)
	}
	for range 1000 {
		text := truth(2)
		want, err := types.Eval(token.NewFileSet(), nil, token.NoPos, text)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := check(text, nil); err != nil || got.Holds != constant.BoolVal(want.Value) {
			t.Fatalf("%s: got %t, %v; Go says %v", text, got.Holds, err, want.Value)
		}
	}
}
