// Command corpus plays every example of every supported engine minor with no
// display, and saves a screenshot of each in DIR.
//
//	corpus DIR [VERSION...]
//
// Each example gets the same input for 600 ticks, three times over, and then
// once more with everything rendered. The command fails if:
//
//   - an example that builds and needs no network cannot be played;
//   - one of the main games, or over 5% of a minor's examples, ends with pixels
//     that differ from run to run;
//   - rendering everything changes the pixels of an example that repeats.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "corpus:", words.Printable(err.Error()))
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	if len(args) == 0 {
		return errors.New("usage: corpus DIR [VERSION...]")
	}
	out, err := filepath.Abs(args[0])
	if err != nil {
		return err
	}
	releases := args[1:]
	if len(releases) == 0 {
		releases, err = defaultReleases()
		if err != nil {
			return err
		}
	}
	var errs []error
	for _, release := range releases {
		errs = append(errs, playRelease(ctx, release, filepath.Join(out, release)))
	}
	return errors.Join(errs...)
}

// defaultReleases returns the newest release of each minor that has a patch set.
func defaultReleases() ([]string, error) {
	sets, err := fork.Sets(fork.Embedded())
	if err != nil {
		return nil, err
	}
	var releases []string
	for _, set := range sets {
		releases = append(releases, set.Base())
	}
	return releases, nil
}
