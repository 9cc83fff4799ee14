package state

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func mustPath(text string) Path {
	p, err := ParsePath(text)
	if err != nil {
		panic(err)
	}
	return p
}

func where(text string) *Condition {
	c, err := ParseCondition(text)
	if err != nil {
		panic(err)
	}
	return c
}

func TestSelect(t *testing.T) {
	hp := []Path{mustPath("hp")}
	for _, c := range []struct {
		path string
		s    Selection
		want string
	}{
		{"enemies", Selection{Where: where("hp < 5")}, `[{"hp":3,"kind":"bat","world":{"$cycle":"."}}] [0] 1/3`},
		{"enemies", Selection{Where: where("hp > score || it == nil"), Fields: hp}, `[{"hp":8},{"hp":null}] [1 2] 2/3`},
		{"enemies", Selection{Fields: hp, Offset: 1, Limits: Limits{Items: 1}}, `[{"hp":8}] [1] 3/3`},
		{"enemies", Selection{Offset: 9}, `[] [] 3/3`},
		{"byID", Selection{Where: where(`contains(it, "t")`)}, `{"2":"two","10":"ten"} [2 10] 2/3`},
		{"byTile", Selection{Where: where("key.hp == 2"), Fields: []Path{mustPath("key.hp")}}, `[{"key.hp":2}] [1] 1/2`},
		{"grid[1]", Selection{Stats: true}, `{"count":2,"min":3,"max":4,"mean":3.5,"distinct":2,"values":{"3":1,"4":1}} [] 2/2`},
		{"enemies", Selection{Stats: true, Where: where("hp > 5")},
			`{"hp":{"count":1,"min":8,"max":8,"mean":8,"distinct":1,"values":{"8":1}},"kind":{"count":1,"distinct":1,"values":{"orc":1}}} [] 1/3`},
		{"enemies", Selection{Where: where("hpp < 5")}, `did you mean "hp"?`},
		{"enemies", Selection{Fields: []Path{mustPath("knid")}}, `did you mean "kind"?`},
		{"score", Selection{Stats: true}, `score is 7, not a list or a map`},
	} {
		out, err := mustPath(c.path).Select(newWorld(), c.s)
		if got := fmt.Sprintf("%s %v %d/%d", out.Value, out.Keys, out.Matched, out.Total); got != c.want && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s %+v:\n got %s, %v\nwant %s", c.path, c.s, got, err, c.want)
		}
	}
}

func TestFind(t *testing.T) {
	for text, want := range map[string]string{
		"HP":   "scene.hp enemies[0].hp enemies[1].hp byTile[0].key.hp byTile[1].key.hp",
		"orc":  "enemies[1].kind",
		"8.0":  "enemies[1].hp",
		"ball": `byName["fire ball"]`,
		"zzz":  "",
	} {
		matches, cut, err := Path{}.Find(newWorld(), text, 10)
		var paths []string
		for _, m := range matches {
			paths = append(paths, m.Path)
		}
		if got := strings.Join(paths, " "); got != want || cut || err != nil {
			t.Errorf("%s: got %s (cut: %t), %v", text, got, cut, err)
		}
	}
	if matches, cut, _ := (Path{}).Find(newWorld(), "hp", 2); len(matches) != 2 || !cut {
		t.Errorf("with a limit of 2 it gave %d (cut: %t)", len(matches), cut)
	}
}

func TestComputedExporter(t *testing.T) {
	calls := 0
	Export("view", func() (int, error) {
		if calls++; calls > 2 {
			panic("worn out")
		}
		return 5, map[int]error{2: errors.New("not now")}[calls]
	})
	defer Unexport("view")
	for _, want := range []string{"5 <nil>", "not now", "worn out"} {
		if data, _, err := mustPath("@view").Snapshot(nil, Limits{}); !strings.Contains(fmt.Sprintf("%s %v", data, err), want) {
			t.Errorf("got %s, %v; want %s", data, err, want)
		}
	}
}

func crowd(size int) *world {
	w := &world{}
	for i := range size {
		w.enemies = append(w.enemies, &enemy{hp: i % 100, kind: "bat"})
	}
	return w
}

func benchmarkCrowds(b *testing.B, run func(w *world) error) {
	for _, size := range []int{100, 1_000, 10_000, 100_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for w := crowd(size); b.Loop(); {
				if err := run(w); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkReadOnePath(b *testing.B) {
	p := mustPath("enemies[50].hp")
	benchmarkCrowds(b, func(w *world) error {
		_, _, err := p.Snapshot(w, Limits{})
		return err
	})
}

func BenchmarkFilter(b *testing.B) {
	p, s := mustPath("enemies"), Selection{Where: where("hp < 5"), Limits: Limits{Items: 5}}
	benchmarkCrowds(b, func(w *world) error {
		_, err := p.Select(w, s)
		return err
	})
}
