package suite

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSeeds(t *testing.T) {
	for text, want := range map[string]string{
		"1-3": "[1 2 3]", "7, 3 ,2 - 3": "[2 3 7]", "-2--1,0": "[-2 -1 0]", "9223372036854775807": "[9223372036854775807]",
		"": "", "1,": "", "3-1": "", "a": "", "1.5": "", "1-100001": "", "-9223372036854775808-9223372036854775807": "", "9223372036854775808": "",
	} {
		if seeds, err := ParseSeeds(text); (err != nil) != (want == "") || err == nil && fmt.Sprint(seeds) != want {
			t.Errorf("%q: got %.80s, %v", text, fmt.Sprint(seeds), err)
		}
	}
}

func TestShardsShareOutEveryTestOnceAndEvenly(t *testing.T) {
	names := func(s Selection, files []string) (list []string) {
		tests, err := s.Plan(files)
		if err != nil {
			t.Fatal(err)
		}
		for _, test := range tests {
			list = append(list, test.Name)
		}
		return list
	}
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 0))
		s, n := Selection{Seeds: []int64{4, 5, 6}[:r.IntN(4)]}, 1+r.IntN(9)
		var files, shared []string
		for i := range 1 + r.IntN(12) {
			files = append(files, fmt.Sprint(i))
		}
		all := names(s, files)
		for i := range n {
			s.Shard = Shard{i + 1, n}
			share := names(s, files)
			if shared = append(shared, share...); len(share) < len(all)/n || len(share) > len(all)/n+1 {
				t.Fatalf("seed %d: shard %v has %d of %d", seed, s.Shard, len(share), len(all))
			}
		}
		if len(all) != len(files)*max(1, len(s.Seeds)) || !slices.Equal(slices.Sorted(slices.Values(shared)), slices.Sorted(slices.Values(all))) {
			t.Fatalf("seed %d: got %v, want %v", seed, shared, all)
		}
	}
}
