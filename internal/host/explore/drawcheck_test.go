package explore

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// sampleOf returns a sample whose one moment has these fields in the game's root.
func sampleOf(fields string) sample {
	return sample{moments: []moment{{state: []byte(`{"":{` + fields + `}}`)}}}
}

func TestWhatACheckConcludes(t *testing.T) {
	plain := sampleOf(`"x":1`)
	ending := func(end outcome) sample { return sample{end: &end} }
	boom := outcome{cause: cause{Kind: Panic, What: "boom"}, ticks: 5}
	noisy := func(n int) sample {
		var fields []string
		for i := range 2 * maxUnstablePaths {
			fields = append(fields, fmt.Sprintf(`"f%d":%d`, i, n))
		}
		return sampleOf(strings.Join(fields, ","))
	}
	tests := []struct {
		name string
		// samples are the one with Draw, and then all that are to be taken without.
		samples  []sample
		ignored  []string
		wantSame bool
		want     ObstacleKind
		wantPath string
	}{
		{name: "the same state", samples: []sample{plain, plain}, wantSame: true},
		{name: "the same panic", samples: []sample{ending(boom), ending(boom)}, wantSame: true},
		{name: "another state", samples: []sample{sampleOf(`"x":2`), plain, plain}, want: ChangesState, wantPath: "x"},
		{name: "an ignored path", samples: []sample{sampleOf(`"x":2`), plain}, ignored: []string{"x"}, wantSame: true},
		{name: "an unstable value", samples: []sample{sampleOf(`"x":2`), plain, sampleOf(`"x":3`)}, wantSame: true},
		{
			name:     "a change beside an unstable value",
			samples:  []sample{sampleOf(`"home":1,"x":2`), sampleOf(`"home":2,"x":1`), sampleOf(`"home":3,"x":1`)},
			want:     ChangesState,
			wantPath: "x",
		},
		{
			name:     "an unstable length",
			samples:  []sample{sampleOf(`"x":[]`), sampleOf(`"x":[1]`), sampleOf(`"x":[1,1]`)},
			wantSame: true,
		},
		{name: "many unstable values", samples: []sample{noisy(1), noisy(2), noisy(3)}, want: Unrepeatable},
		{
			name:    "random numbers",
			samples: []sample{{moments: []moment{{state: plain.moments[0].state, random: 1}}}, plain, plain},
			want:    UsesRandom,
		},
		{name: "a panic only without Draw", samples: []sample{plain, ending(boom), ending(boom)}, want: ChangesOutcome},
		{name: "a panic only with Draw", samples: []sample{ending(boom), plain, plain}, want: ChangesOutcome},
		{name: "a panic now and then", samples: []sample{plain, ending(boom), plain}, want: Unrepeatable},
		{name: "a panic in Draw", samples: []sample{ending(outcome{cause: boom.cause, inDraw: true})}},
		{name: "a game that does not start", samples: []sample{plain}},
	}
	for _, test := range tests {
		taken := 0
		take := func(draws bool) (sample, error) {
			if draws != (taken == 0) {
				t.Errorf("%s: sample %d has draws %v", test.name, taken, draws)
			}
			if taken == len(test.samples) {
				return sample{}, errors.New("no more")
			}
			taken++
			return test.samples[taken-1], nil
		}
		v := judge(take, test.ignored)
		var got Obstacle
		if v.obstacle != nil {
			got = *v.obstacle
		}
		if v.same != test.wantSame || got.Kind != test.want {
			t.Errorf("%s: same is %v, and the obstacle %+v", test.name, v.same, got)
		}
		if test.wantPath != "" && (len(got.Changes) != 1 || got.Changes[0].Path != test.wantPath) {
			t.Errorf("%s: the changes are %v", test.name, got.Changes)
		}
	}
}

func TestHashesSettleOnlyACheckThatPasses(t *testing.T) {
	tests := []struct {
		name                  string
		drawn, skipped        sample
		wantSame, wantDiffers bool
	}{
		{name: "equal", drawn: hashed(7), skipped: hashed(7), wantSame: true},
		{name: "unequal", drawn: hashed(7), skipped: hashed(8), wantDiffers: true},
		{name: "a panic in Draw", drawn: sample{end: &outcome{inDraw: true}}, skipped: hashed(7)},
	}
	for _, test := range tests {
		v, differs := judgeByHashes(func(draws bool) (sample, error) {
			if draws {
				return test.drawn, nil
			}
			return test.skipped, nil
		})
		if v.same != test.wantSame || differs != test.wantDiffers || v.obstacle != nil {
			t.Errorf("%s: the verdict is %+v, and differs %v", test.name, v, differs)
		}
	}
}

func hashed(hash uint64) sample { return sample{moments: []moment{{hash: hash}}} }
