package expr

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func TestPathsArePrintedInOneForm(t *testing.T) {
	printed := map[string]string{
		"":                   ".",
		" . ":                ".",
		"player.pos.x":       "player.pos.x",
		"items.0.name":       "items[0].name",
		"[ 0 ]":              "[0]",
		"skills.fire ball":   `skills["fire ball"]`,
		"skills['a\\b']":     `skills["a\\b"]`,
		`a\.b`:               `["a.b"]`,
		"byID[-1]":           `byID[-1]`,
		"a[ len(a) - 1].0":   `a[len(a) - 1][0]`,
		`a["]" == b].*[*]`:   `a["]" == b]["*"][*]`,
		"type(a.b)":          `type(a.b)`,
		"size(a)":            `["size(a)"]`,
		"@my stats.score[1]": `@my\ stats.score[1]`,
	}
	for text, want := range printed {
		path, err := ParsePath(text)
		if err != nil || path.String() != want {
			t.Errorf("%s: got %s, %v; want %s", text, path, err, want)
		}
	}
}

func TestMalformedPaths(t *testing.T) {
	malformed := []string{
		"a..b", "a.", ".a", "a[", "a[]", `a["b]`, `a["b"`, "a[0]b", `a\`, "@",
		"a[b", "a[b = 1]", "a[b c]", "a[* b]", "a[* where ]", "a[changed(b)]", `a[text("b") && c]`,
	}
	for _, text := range malformed {
		if path, err := ParsePath(text); err == nil {
			t.Errorf("%s was read as %v", text, path)
		}
	}
}

func TestPrintedPathParsesBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	characters := []string{"a", "é", "0", ".", "[", "]", " ", `"`, `\`, "@", "'", "-"}
	randomName := func() string {
		var b strings.Builder
		length := 1 + random.IntN(4)
		for range length {
			b.WriteString(characters[random.IntN(len(characters))])
		}
		return b.String()
	}
	for range 2000 {
		want := Path{Segments: []string{randomName(), randomName()}}
		if random.IntN(2) == 0 {
			want.Exporter = randomName()
		}
		got, err := ParsePath(want.String())
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%#v printed as %s and came back as %#v, %v", want, want, got, err)
		}
	}
}

func TestChildLeavesOtherPathsAlone(t *testing.T) {
	whole := Path{Segments: []string{"a", "b"}}
	sibling := whole.Prefix(1).Child("c")
	if whole.String() != "a.b" || sibling.String() != "a.c" {
		t.Errorf("got %s and %s, want a.b and a.c", whole, sibling)
	}
}

func TestSplitPathsKeepsBracketsWhole(t *testing.T) {
	got := SplitPaths(`a["x,y"],b[any(c, it)].d,don't,e[`)
	want := []string{`a["x,y"]`, "b[any(c, it)].d", "don't", "e["}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestPatternsTakeNoComputedSegmentButTheStar(t *testing.T) {
	patterns, err := ParsePatterns([]string{"a[ * ].b"})
	if err != nil || !reflect.DeepEqual(patterns[0].Segments, []string{"a", AnySegment, "b"}) {
		t.Errorf("got %v, %v", patterns, err)
	}
	for _, text := range []string{"a[b]", "a[b == 1]", "a[* where b]", "len(a)"} {
		if _, err := ParsePatterns([]string{text}); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}
