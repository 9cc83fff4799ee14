package evidence

import (
	"strings"
	"testing"
)

func TestThePathsThatAConditionReads(t *testing.T) {
	for condition, want := range map[string]string{
		`hp > 0 && hp < max.hp`:                    "hp max.hp",
		`len(enemies) == 0 || type(scene) == "A"`:  "len(enemies) type(scene)",
		`any(enemies, it.hp < len(it.name) + low)`: "enemies low",
		`text("Game over")`:                        "",
		`state:world:score == 1`:                   "@world.score",
		``:                                         "",
	} {
		if got := strings.Join(pathsIn(condition), " "); got != want {
			t.Errorf("%s reads %q, want %q", condition, got, want)
		}
	}
}
