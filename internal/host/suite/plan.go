package suite

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/rpc"
)

const maxSeeds = 100_000

var seedSpan = regexp.MustCompile(`^\s*(-?\d+)\s*(?:-\s*(-?\d+)\s*)?$`)

// ParseSeeds reads a list such as "1-20" or "3,7,10-12".
func ParseSeeds(text string) (seeds []int64, err error) {
	for part := range strings.SplitSeq(text, ",") {
		m := seedSpan.FindStringSubmatch(part)
		if m == nil {
			return nil, errors.New("seeds are numbers and spans, as in 1-20 or 3,7,10-12")
		}
		if m[2] == "" {
			m[2] = m[1]
		}
		from, errFrom := strconv.ParseInt(m[1], 10, 64)
		to, errTo := strconv.ParseInt(m[2], 10, 64)
		switch {
		case errFrom != nil || errTo != nil:
			return nil, errors.New("a seed must fit 64 bits")
		case from > to:
			return nil, fmt.Errorf("the span %d-%d runs backwards", from, to)
		case uint64(to-from) >= uint64(maxSeeds-len(seeds)):
			return nil, fmt.Errorf("that is more than the limit of %d seeds", maxSeeds)
		}
		for i := range to - from + 1 {
			seeds = append(seeds, from+i)
		}
	}
	slices.Sort(seeds)
	return slices.Compact(seeds), nil
}

// Shard is one of Of equal shares of the tests, counting from 1. The zero value is all of them.
type Shard struct{ Index, Of int }

// ParseShard reads "i/n".
func ParseShard(text string) (Shard, error) {
	i, n, _ := strings.Cut(text, "/")
	index, errIndex := strconv.Atoi(strings.TrimSpace(i))
	of, errOf := strconv.Atoi(strings.TrimSpace(n))
	if errIndex != nil || errOf != nil || index < 1 || index > of {
		return Shard{}, errors.New("a shard is i/n with i from 1 to n, as in 2/4")
	}
	return Shard{index, of}, nil
}

func (s Shard) String() string {
	if s.Of == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Of)
}

// Selection says which tests to make of some scripts.
type Selection struct {
	// Match, if set, must be found in a test's name.
	Match *regexp.Regexp
	// Seeds is empty to play each script with its own.
	Seeds []int64
	Shard Shard
}

// Plan returns the tests, all still skipped. A shard may have none.
func (s Selection) Plan(files []string) ([]report.Test, error) {
	var all []report.Test
	for _, file := range files {
		t := report.Test{Name: filepath.ToSlash(file), File: file, Status: report.Skipped}
		if len(s.Seeds) == 0 {
			all = append(all, t)
		}
		for _, seed := range s.Seeds {
			seeded := t
			seeded.Name, seeded.Seed = fmt.Sprintf("%s (seed %d)", t.Name, seed), &seed
			all = append(all, seeded)
		}
	}
	all = slices.DeleteFunc(all, func(t report.Test) bool { return s.Match != nil && !s.Match.MatchString(t.Name) })
	if len(all) == 0 {
		return nil, rpc.Errorf(rpc.KindUsage, "no test's name matches %q; a name is a script's path, such as %s", s.Match, filepath.ToSlash(files[0]))
	}
	tests := []report.Test{}
	for i, t := range all {
		// Dealing them out spreads a slow script's seeds.
		if s.Shard.Of == 0 || i%s.Shard.Of == s.Shard.Index-1 {
			tests = append(tests, t)
		}
	}
	return tests, nil
}
