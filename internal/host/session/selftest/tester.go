package selftest

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"image/png"

	"github.com/ebipilot/ebipilot/rpc"
)

// tester is a self-test that is under way.
type tester struct {
	subject Subject
	// game is nil until it has been launched.
	game Game
	// moves has the calls that have changed the game, so that a second one can be given them too.
	moves []rpc.Params
	// beforeInput is the game as the step ticks has left it.
	beforeInput moment
}

func (t *tester) close() {
	if t.game != nil {
		t.game.Close()
	}
}

// move makes calls that change the game.
func (t *tester) move(ctx context.Context, moves ...rpc.Params) error {
	t.moves = append(t.moves, moves...)
	return doAll(ctx, t.game, moves)
}

// expect checks that conditions hold.
func (t *tester) expect(ctx context.Context, conditions ...string) error {
	for _, condition := range conditions {
		if _, err := t.game.Do(ctx, rpc.Expect{Condition: condition}); err != nil {
			return err
		}
	}
	return nil
}

func doAll(ctx context.Context, game Game, calls []rpc.Params) error {
	for _, params := range calls {
		if _, err := game.Do(ctx, params); err != nil {
			return err
		}
	}
	return nil
}

func call[R any](ctx context.Context, game Game, request rpc.Request[R]) (R, error) {
	var result R
	raw, err := game.Do(ctx, request)
	if err != nil {
		return result, err
	}
	err = json.Unmarshal(raw, &result)
	return result, err
}

// moment is a game's state and screen at one tick.
type moment struct {
	tick   int64
	state  string
	screen image.Image
}

// stateAt returns a game's present moment without the screen.
func stateAt(ctx context.Context, game Game) (moment, error) {
	state, err := call(ctx, game, rpc.State{})
	return moment{tick: state.Tick, state: string(state.Value)}, err
}

func screenOf(ctx context.Context, game Game) (image.Image, error) {
	shot, err := call(ctx, game, rpc.Screenshot{Base64: true})
	if err != nil {
		return nil, err
	}
	data, err := base64.StdEncoding.DecodeString(shot.Data)
	if err != nil {
		return nil, err
	}
	return png.Decode(bytes.NewReader(data))
}

// checkSame returns an error unless two games have the same state and screen.
func checkSame(ctx context.Context, first, second Game) error {
	var moments [2]moment
	for i, game := range []Game{first, second} {
		var err error
		moments[i], err = stateAt(ctx, game)
		if err != nil {
			return err
		}
		moments[i].screen, err = screenOf(ctx, game)
		if err != nil {
			return err
		}
	}
	if err := moments[0].checkState(moments[1]); err != nil {
		return err
	}
	return moments[0].checkScreen(moments[1])
}

func (m moment) checkState(got moment) error {
	if got.tick != m.tick || got.state != m.state {
		return fmt.Errorf("the state was %s at tick %d, and is now %s at tick %d", m.state, m.tick, got.state, got.tick)
	}
	return nil
}

func (m moment) checkScreen(got moment) error {
	bounds := m.screen.Bounds()
	if got.screen.Bounds() != bounds {
		return fmt.Errorf("the screen was %v, and is now %v", bounds.Size(), got.screen.Bounds().Size())
	}
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			if err := checkPixel(got.screen, x, y, m.screen.At(x, y)); err != nil {
				return err
			}
		}
	}
	return nil
}
