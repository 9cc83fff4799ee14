// Command corpus plays every example of every supported engine minor with no
// display, and saves a screenshot of each in DIR.
//
//	corpus DIR [VERSION...]
//
// Each example gets the same input for 600 ticks, three times over, and then
// once more with all of it rendered. corpus fails if one that builds and needs
// no network cannot be played, if under 95% of a minor's or any of the main games
// end with differing pixels, or if rendering all changes those of one that repeats.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

const (
	patience    = 2 * time.Minute
	leastRepeat = 0.95
)

var mainGames = []string{"2048", "snake", "blocks", "flappy"}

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
		sets, err := fork.Sets(fork.Embedded())
		if err != nil {
			return err
		}
		for _, set := range sets {
			releases = append(releases, set.Base())
		}
	}
	var errs []error
	for _, release := range releases {
		errs = append(errs, playAll(ctx, release, filepath.Join(out, release)))
	}
	return errors.Join(errs...)
}

// undownloadable finds the module that a build could not get.
var undownloadable = regexp.MustCompile(`(\S+@v\S+): (?:reading|Get) `)

func playAll(ctx context.Context, release, out string) error {
	engine, err := gocmd.Download(ctx, protocol.EngineModule, release)
	if err != nil {
		return err
	}
	names, err := examples(engine.Dir)
	if err != nil {
		return err
	}
	module := filepath.Join(out, ".module")
	goMod := fmt.Appendf(nil, "module corpus\n\ngo 1.26.0\n\nrequire %s %s\n", protocol.EngineModule, release)
	if err := (fork.Files{"go.mod": goMod}).Write(module); err != nil {
		return err
	}

	results := make([]error, len(names))
	slots := make(chan struct{}, runtime.NumCPU())
	var playing sync.WaitGroup
	for i, name := range names {
		slots <- struct{}{}
		playing.Go(func() {
			results[i] = play(ctx, module, name, filepath.Join(out, name+".png"))
			<-slots
		})
	}
	playing.Wait()

	var failures []error
	played, repeated := 0, 0
	for i, err := range results {
		if err == nil {
			played, repeated = played+1, repeated+1
		} else if errors.Is(err, errVaries) && !slices.Contains(mainGames, names[i]) {
			played++
			fmt.Printf("%s %s: %v\n", release, names[i], err)
		} else if missing := undownloadable.FindStringSubmatch(err.Error()); missing != nil {
			fmt.Printf("%s %s: not built, as %s cannot be downloaded\n", release, names[i], missing[1])
		} else if strings.Contains(err.Error(), "proxyconnect") {
			fmt.Printf("%s %s: not played, as it downloads a file when it starts\n", release, names[i])
		} else {
			failures = append(failures, fmt.Errorf("%s %s: %w", release, names[i], err))
		}
	}
	fmt.Printf("%s: %d of %d examples played, %d of them the same in every run, %d failed; the pictures are in %s\n",
		release, played, len(names), repeated, len(failures), out)
	if float64(repeated) < leastRepeat*float64(played) {
		failures = append(failures, fmt.Errorf("%s: too few examples repeat", release))
	}
	return errors.Join(failures...)
}

// examples lists the folders of an engine's examples that are programs.
func examples(engineDir string) (names []string, err error) {
	sources, err := filepath.Glob(filepath.Join(engineDir, "examples", "*", "main.go"))
	for _, source := range sources {
		if code, _ := os.ReadFile(source); strings.Contains(string(code), "\npackage main\n") {
			names = append(names, filepath.Base(filepath.Dir(source)))
		}
	}
	return names, err
}
