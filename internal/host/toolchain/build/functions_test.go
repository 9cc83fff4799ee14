package build

import (
	"slices"
	"testing"
)

func TestAFunctionHasRunIfItsFirstBlockHas(t *testing.T) {
	const list = "a.com/g/main.go:5:\t\t*game.Update\t50.0%\n" +
		"a.com/g/main.go:11:\t\t*game.Draw\t0.0%\n" +
		"a.com/g/main.go:13:\t\twin\t\t0.0%\n" +
		"total\t\t\t(statements)\t33.3%\n"
	const profile = "mode: atomic\n" +
		"a.com/g/main.go:5.30,6.10 1 7\n" +
		"a.com/g/main.go:6.10,8.3 1 0\n" +
		"a.com/g/main.go:11.30,11.31 0 7\n" +
		"a.com/g/main.go:13.12,15.2 1 0\n"
	want := []Function{
		{Name: "*game.Update", File: "a.com/g/main.go", Line: 5, Ran: true},
		{Name: "*game.Draw", File: "a.com/g/main.go", Line: 11, Ran: true},
		{Name: "win", File: "a.com/g/main.go", Line: 13},
	}
	got, err := parseFunctions(list, []byte(profile))
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}
