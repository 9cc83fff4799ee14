package suite

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	maxSeeds = 100_000
	// maxTests keeps the plan of a run, which has every test, within a few hundred megabytes.
	maxTests = 500_000
)

var seedSpan = regexp.MustCompile(`^\s*(-?\d+)\s*(?:-\s*(-?\d+)\s*)?$`)

// ParseSeeds reads a list such as "1-20" or "3,7,10-12".
func ParseSeeds(text string) ([]int64, error) {
	var seeds []int64
	for part := range strings.SplitSeq(text, ",") {
		from, to, err := parseSpan(part)
		if err != nil {
			return nil, err
		}
		// The difference may overflow an int64, but not a uint64.
		if uint64(to-from) >= uint64(maxSeeds-len(seeds)) {
			return nil, fmt.Errorf("that is more than the limit of %d seeds", maxSeeds)
		}
		for i := range to - from + 1 {
			seeds = append(seeds, from+i)
		}
	}
	slices.Sort(seeds)
	return slices.Compact(seeds), nil
}

func parseSpan(text string) (from, to int64, err error) {
	match := seedSpan.FindStringSubmatch(text)
	if match == nil {
		return 0, 0, errors.New("seeds are numbers and spans, as in 1-20 or 3,7,10-12")
	}
	from, fromErr := strconv.ParseInt(match[1], 10, 64)
	to, toErr := strconv.ParseInt(cmp.Or(match[2], match[1]), 10, 64)
	if fromErr != nil || toErr != nil {
		return 0, 0, errors.New("a seed must fit 64 bits")
	}
	if from > to {
		return 0, 0, fmt.Errorf("the span %d-%d runs backwards", from, to)
	}
	return from, to, nil
}

// Shard is one of Of equal shares of the tests, counting from 1. The zero value is all of them.
type Shard struct{ Index, Of int }

// ParseShard reads "i/n".
func ParseShard(text string) (Shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(strings.TrimSpace(before))
	of, ofErr := strconv.Atoi(strings.TrimSpace(after))
	if indexErr != nil || ofErr != nil || index < 1 || index > of {
		return Shard{}, errors.New("a shard is i/n with i from 1 to n, as in 2/4")
	}
	return Shard{Index: index, Of: of}, nil
}

func (s Shard) String() string {
	if s.Of == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Of)
}

// Has deals the tests out in turn, which spreads a slow script's seeds over the shards.
func (s Shard) Has(test int) bool { return s.Of == 0 || test%s.Of == s.Index-1 }

// Selection says which tests to make of some scripts.
type Selection struct {
	// Match, if set, must be found in a test's name.
	Match *regexp.Regexp
	// Seeds is empty to play each script with its own.
	Seeds []int64
	Shard Shard
}

// CheckSeeds refuses seeds that the other options contradict.
func (s Selection) CheckSeeds(o Options) error {
	if len(s.Seeds) > 0 && (o.Game.Seed != nil || o.Game.NoSeed) {
		return errors.New("--seeds does not go with --seed or --no-seed")
	}
	// The variable is the golden verb's to read, which will say if its value is wrong.
	updating, _ := disk.UpdatingGoldens()
	if len(s.Seeds) > 1 && (updating || o.Update) {
		return errors.New("goldens cannot be updated with several seeds, as each would overwrite the last")
	}
	return nil
}

// Plan returns the run of the scripts that paths name or hold. Its tests are all still
// skipped, and a shard may have none.
func (s Selection) Plan(paths []string) (report.Run, error) {
	files, err := findScripts(paths)
	if err != nil {
		return report.Run{}, err
	}
	tests, err := s.testsOf(files)
	return report.Run{Started: time.Now(), Shard: s.Shard.String(), Tests: tests}, err
}

func (s Selection) testsOf(files []string) ([]report.Test, error) {
	tests := []report.Test{}
	matching := 0
	for _, file := range files {
		for _, test := range s.withSeeds(file) {
			if s.Match != nil && !s.Match.MatchString(test.Name) {
				continue
			}
			if s.Shard.Has(matching) {
				tests = append(tests, test)
			}
			matching++
		}
		if len(tests) > maxTests {
			return nil, rpc.Errorf(rpc.KindUsage,
				"that is more than the limit of %d tests in a run; give fewer seeds or scripts, or a shard", maxTests)
		}
	}
	if matching == 0 {
		return nil, rpc.Errorf(rpc.KindUsage, "no test's name matches %q; a name is a script's path, such as %s",
			s.Match, testName(files[0]))
	}
	return tests, nil
}

// testName returns the name of a script's test. It is one line, so that it cannot pass for another test's result.
func testName(file string) string { return words.PrintableLine(filepath.ToSlash(file)) }

// withSeeds returns a script's tests: one for each seed, or else one.
func (s Selection) withSeeds(file string) []report.Test {
	plain := report.Test{Name: testName(file), File: file, Status: report.Skipped}
	if len(s.Seeds) == 0 {
		return []report.Test{plain}
	}
	tests := make([]report.Test, 0, len(s.Seeds))
	for _, seed := range s.Seeds {
		seeded := plain
		seeded.Name = fmt.Sprintf("%s (seed %d)", plain.Name, seed)
		seeded.Seed = &seed
		tests = append(tests, seeded)
	}
	return tests
}
