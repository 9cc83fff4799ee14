package selftest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/rpc"
)

// The values in these steps follow from the game in _game.

func (t *tester) launch(ctx context.Context) (string, error) {
	game, err := t.subject.Launch(ctx)
	if err != nil {
		return "", err
	}
	t.game = game
	status, err := call(ctx, game, rpc.Status{})
	if err != nil {
		return "", err
	}
	if status.Phase != rpc.Paused {
		return "", fmt.Errorf("the game is %s, and should be paused", status.Phase)
	}
	where := "in a window"
	if status.Headless {
		where = "headless"
	}
	return where + ", on " + status.Renderer, nil
}

func (t *tester) ticks(ctx context.Context) (string, error) {
	const ticks = 60
	before, err := call(ctx, t.game, rpc.State{Path: "ticks"})
	if err != nil {
		return "", err
	}
	if err := t.move(ctx, rpc.Step{Ticks: ticks}); err != nil {
		return "", err
	}
	if err := t.expect(ctx, fmt.Sprintf("ticks == %s + %d", before.Value, ticks)); err != nil {
		return "", err
	}
	t.beforeInput, err = stateAt(ctx, t.game)
	return fmt.Sprintf("%d ticks called Update as many times", ticks), err
}

func (t *tester) input(ctx context.Context) (string, error) {
	hold := rpc.Input{Key: "D", Action: rpc.Hold, DurationTicks: 8}
	click := rpc.Mouse{Action: rpc.Hold, Button: "left", X: new(40), Y: new(70), DurationTicks: 2}
	if err := t.move(ctx, hold, click); err != nil {
		return "", err
	}
	err := t.expect(ctx, "x == 8", "click.X == 40", "click.Y == 70")
	return "the game saw a held key and a click", err
}

func (t *tester) state(ctx context.Context) (string, error) {
	if err := t.move(ctx, rpc.Set{Path: "score", Value: []byte("42")}, rpc.Step{Ticks: 1}); err != nil {
		return "", err
	}
	return "set a field, and read it and a package variable", t.expect(ctx, "score == 42", "main.level == 3")
}

func (t *tester) text(ctx context.Context) (string, error) {
	const want = "score 42"
	if t.subject.WhyNoText != "" {
		return "not tested, as " + t.subject.WhyNoText, nil
	}
	status, err := call(ctx, t.game, rpc.Status{})
	if err != nil {
		return "", err
	}
	if slices.Contains(status.LeftOut, TextPackage) {
		return "not tested, as the patches for " + TextPackage + " do not fit this engine", nil
	}
	result, err := call(ctx, t.game, rpc.Text{})
	if err != nil {
		return "", err
	}
	var lines []string
	for _, label := range result.Texts {
		lines = append(lines, label.Text)
	}
	if !slices.Equal(lines, []string{want}) {
		return "", fmt.Errorf("the screen's text was read as %q, and is %q", lines, want)
	}
	return fmt.Sprintf("read %q from the screen", want), nil
}

func (t *tester) picture(ctx context.Context) (string, error) {
	screen, err := screenOf(ctx, t.game)
	if err != nil {
		return "", err
	}
	return "a screenshot has what the game drew", checkPicture(screen)
}

// checkPicture checks the corners of the red square, which the key has moved, and the blue just outside them.
func checkPicture(screen image.Image) error {
	red := color.RGBA{R: 255, A: 255}
	blue := color.RGBA{B: 255, A: 255}
	return cmp.Or(
		checkPixel(screen, 7, 29, blue),
		checkPixel(screen, 8, 30, red),
		checkPixel(screen, 11, 33, red),
		checkPixel(screen, 12, 34, blue),
	)
}

func checkPixel(screen image.Image, x, y int, want color.Color) error {
	got := color.RGBAModel.Convert(screen.At(x, y))
	want = color.RGBAModel.Convert(want)
	if got != want {
		return fmt.Errorf("the pixel at %d,%d is %v, and should be %v", x, y, got, want)
	}
	return nil
}

func (t *tester) repeat(ctx context.Context) (string, error) {
	second, err := t.subject.Launch(ctx)
	if err != nil {
		return "", err
	}
	defer second.Close()
	if err := doAll(ctx, second, t.moves); err != nil {
		return "", err
	}
	return "a second run had the same random numbers, map order, time and pixels", checkSame(ctx, t.game, second)
}

func (t *tester) rewind(ctx context.Context) (string, error) {
	tick := strconv.FormatInt(t.beforeInput.tick, 10)
	if _, err := t.game.Do(ctx, rpc.Rewind{To: tick}); err != nil {
		return "", err
	}
	now, err := stateAt(ctx, t.game)
	if err != nil {
		return "", err
	}
	return "went back to the state of tick " + tick, t.beforeInput.checkState(now)
}

func (t *tester) exit(context.Context) (string, error) {
	t.game.Stop()
	how, _ := t.game.Ended()
	switch {
	case how == nil:
		return "", errors.New("the game is still running")
	case how.Kind != rpc.KindExited:
		return "", how
	case !strings.Contains(how.Output, "RunGame has returned"):
		return "", fmt.Errorf("the game's own clean-up did not run: %w", how)
	}
	return "the game ended when asked, and its clean-up ran", nil
}
