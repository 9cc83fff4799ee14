package suite

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSeeds(t *testing.T) {
	for text, want := range map[string]string{
		"1-3":                 "[1 2 3]",
		"7, 3 ,2 - 3":         "[2 3 7]",
		"-2--1,0":             "[-2 -1 0]",
		"9223372036854775807": "[9223372036854775807]",
	} {
		if seeds, err := ParseSeeds(text); err != nil || fmt.Sprint(seeds) != want {
			t.Errorf("%q: got %v, %v", text, seeds, err)
		}
	}
	for _, text := range []string{
		"", "1,", "3-1", "a", "1.5", "1-100001", "-9223372036854775808-9223372036854775807", "9223372036854775808",
	} {
		if seeds, err := ParseSeeds(text); err == nil {
			t.Errorf("%q gives %d seeds", text, len(seeds))
		}
	}
}

func testNames(t *testing.T, s Selection, files []string) []string {
	t.Helper()
	tests, err := s.testsOf(files)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, test := range tests {
		names = append(names, test.Name)
	}
	return names
}

func TestANameIsOneLine(t *testing.T) {
	got := testNames(t, Selection{}, []string{"a\nok    b.pilot.json"})
	if want := []string{`a\u000aok    b.pilot.json`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestShardsShareOutEveryTestOnceAndEvenly(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		selection := Selection{Seeds: []int64{4, 5, 6}[:random.IntN(4)]}
		shards := 1 + random.IntN(9)
		var files, shared []string
		for i := range 1 + random.IntN(12) {
			files = append(files, fmt.Sprint(i))
		}
		all := testNames(t, selection, files)
		for i := range shards {
			selection.Shard = Shard{Index: i + 1, Of: shards}
			share := testNames(t, selection, files)
			if len(share) < len(all)/shards || len(share) > len(all)/shards+1 {
				t.Fatalf("seed %d: shard %v has %d of %d", seed, selection.Shard, len(share), len(all))
			}
			shared = append(shared, share...)
		}
		slices.Sort(all)
		slices.Sort(shared)
		if len(all) != len(files)*max(1, len(selection.Seeds)) || !slices.Equal(shared, all) {
			t.Fatalf("seed %d: got %v, want %v", seed, shared, all)
		}
	}
}
