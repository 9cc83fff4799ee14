package main

import (
	"slices"
	"strings"
	"testing"
)

func TestRules(t *testing.T) {
	long := strings.Repeat("x", maxLineLength)
	for _, test := range []struct {
		code string
		// want is empty for code that breaks no rule.
		want string
	}{
		{code: "if v, ok := m[k]; ok {}"},
		{code: "if s.file, err = open(); err != nil {}"},
		{code: "if s.dir = dir(); s.dir == nil {}", want: ruleHeader},
		{code: "if n := count(); done {}", want: ruleHeader},
		{code: "if n++; n > 3 {}", want: ruleHeader},
		{code: "if a, b := x, y; a == b {}", want: ruleHeader},
		{code: "switch n := count(); {}", want: ruleHeader},
		{code: "a, b = b, a"},
		{code: "x, y := float64(r.Dx()), float64(r.Dy())"},
		{code: "a, b, err := f(x)"},
		{code: "a, b, c = 1, 2, 3", want: ruleAssignment},
		{code: "list, n = append(list, x), n+1", want: ruleAssignment},
		{code: "var m map[bool]string", want: ruleBoolMap},
		{code: "x = []int{1, 2}[i]", want: ruleLiteralIndex},
		{code: "type t struct {\nlate bool // It is.\n}", want: ruleFieldComment},
		{code: "x = " + long, want: ruleLineLength},
		{code: "type t struct {\nA int `json:\"" + long + "\"`\n}"},
	} {
		problems, err := checkFile("a.go", []byte("package a\nfunc f() {\n"+test.code+"\n}"))
		if err != nil {
			t.Fatal(err)
		}
		var got, want []string
		for _, p := range problems {
			got = append(got, p.rule)
		}
		if test.want != "" {
			want = []string{test.want}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s\ngot %q, want %q", test.code, got, want)
		}
	}
}
