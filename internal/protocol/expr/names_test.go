package expr

import "testing"

func TestANameIsWrittenOutOnlyWhereItStandsAlone(t *testing.T) {
	names := Names{}
	for _, definition := range [][2]string{{"dead", "hp <= 0"}, {"over", "dead || over"}, {"text", "a"}} {
		if err := names.Define(definition[0], definition[1]); err != nil {
			t.Fatal(err)
		}
	}
	for condition, want := range map[string]string{
		" dead ":             "hp <= 0",
		"!dead&&score>1":     "!(hp <= 0)&&score>1",
		"over":               "(hp <= 0) || over",
		"any(enemies, dead)": "any(enemies, (hp <= 0))",
	} {
		if got := names.Expand(condition); got != want {
			t.Errorf("%s became %s, want %s", condition, got, want)
		}
	}
	for _, condition := range []string{
		"boss.dead", "dead.count > 1", "dead[0]", "undead", "@dead", `a\-dead`, `dead\-end`, `text ("dead")`,
		`a == 'dead' || b == "\" dead "`, `state:dead:dead == true`, `"dead`, `a\`,
	} {
		if got := names.Expand(condition); got != condition {
			t.Errorf("%s became %s", condition, got)
		}
	}
}
