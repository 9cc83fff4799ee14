package state

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
)

type cluttered struct {
	text     *Renderer
	body     *Body
	entities *Entities
	pattern  *regexp.Regexp
	font     []byte
	story    string
	seen     map[[1]int]bool
	deep     struct {
		deeper struct{ deepest struct{ size int } }
	}
}

func newCluttered() *cluttered {
	a := newArena()
	c := &cluttered{
		text:     a.text,
		body:     a.player,
		entities: a.entities,
		pattern:  regexp.MustCompile("a"),
		font:     slices.Repeat([]byte{77}, 100),
		story:    strings.Repeat("la", 100),
		seen:     map[[1]int]bool{},
	}
	for i := range maxOpenPairs + 1 {
		c.seen[[1]int{-i}] = true
	}
	return c
}

func TestAnOverviewFoldsWhatAPathStillOpens(t *testing.T) {
	overview := func(path string) string {
		value, _, err := mustPath(path).Snapshot(newCluttered(), Limits{Items: 2, Overview: true})
		if err != nil {
			t.Fatal(err)
		}
		return strings.Join(statetree.Lines(value, nil), "\n")
	}
	want := `text: <state.Renderer …>
body: {Shapes: [{X: 0, Y: 0}], … 2 more}
entities: <state.Entities …>
pattern: <regexp.Regexp …>
font: <[]uint8 of 100 …>
story: "` + strings.Repeat("la", 60) + `"… (200 bytes)
seen: <map[[1]int]bool of 10001 …>
deep: {deeper: {deepest: {size: 0}}}`
	if got := overview("."); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	for path, want := range map[string]string{
		"text":  "size: 0\n",
		"body":  "position: {X: 0, Y: 0}\n",
		"font":  "[0]: 77\n",
		"story": `"` + strings.Repeat("la", 100) + `"`,
	} {
		if got := overview(path); !strings.HasPrefix(got, want) {
			t.Errorf("%s is\n%s", path, got)
		}
	}
}

func TestFindListsTheGamesOwnValuesFirst(t *testing.T) {
	root := newCluttered()
	root.deep.deeper.deepest.size = 77
	root.entities.components[0] = &scout{hp: 77}
	for i := range 8 {
		root.text.glyphs[i] = &glyph{created: 77}
	}
	matches, cut, err := Path{}.Find(root, "77", 100)
	var paths []string
	for _, m := range matches {
		paths = append(paths, m.Path)
	}
	want := []string{"deep.deeper.deepest.size", "entities.components[0].hp"}
	for i := range 100 / buriedShare {
		want = append(want, "text.glyphs["+strconv.Itoa(i)+"].created")
	}
	if !slices.Equal(paths, want) || !cut || err != nil {
		t.Errorf("got %q (cut: %t), %v", paths, cut, err)
	}
	for path, count := range map[string]int{"text": 8, "font": 100} {
		if matches, cut, _ := mustPath(path).Find(root, "77", 100); len(matches) != count || cut {
			t.Errorf("under %s it found %d (cut: %t)", path, len(matches), cut)
		}
	}
	matches, _, _ = Path{}.Find(root, "lala", 1)
	if len(matches) != 1 || !strings.Contains(string(matches[0].Value), "$string") {
		t.Errorf("a long string is matched as %s", matches)
	}
}

func TestALargeMapStartsAsItsSortedEntriesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	byNumber := map[int]int{}
	byName := map[string]int{}
	for i := range maxOpenPairs + 100 {
		key := random.Int() - 1<<30
		byNumber[key] = i
		byName[strconv.Itoa(key)] = i
	}
	for _, root := range []any{byNumber, byName} {
		start, _, _ := Path{}.Snapshot(root, Limits{Items: 50})
		whole, _, _ := Path{}.Snapshot(root, Limits{Items: 2 * maxOpenPairs})
		entries, rest, _ := strings.Cut(string(start), `"$more":`)
		if !strings.HasPrefix(string(whole), entries) || rest != strconv.Itoa(len(byName)-50)+"}" {
			t.Errorf("it starts with %s", start)
		}
	}
}
