package why

import (
	"context"
	"fmt"

	"github.com/ebipilot/ebipilot/internal/protocol/inquiry"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

func colorAt(ctx context.Context, game *rpc.Client, at rpc.Point) (color string, tick int64, err error) {
	pixels, err := rpc.Call(ctx, game, rpc.Pixels{Region: &rpc.Rect{X: at.X, Y: at.Y, Width: 1, Height: 1}})
	if err != nil {
		return "", 0, err
	}
	return pixels.Colors[0][0], pixels.Tick, nil
}

func (q *Question) askPixel(ctx context.Context, game *rpc.Client) (err error) {
	if q.color, q.Tick, err = colorAt(ctx, game, *q.Pixel); err != nil {
		return err
	}
	// A tick that has panicked in Update has left the picture of the tick before.
	status, err := rpc.Call(ctx, game, rpc.Status{})
	if status.Phase == rpc.Crashed && status.Cause != nil && status.Cause.Callback == "Update" {
		q.Tick--
	}
	return err
}

func (q Question) answerPixel(ctx context.Context, r replayer) (rpc.WhyResult, error) {
	result := rpc.WhyResult{Reply: rpc.Reply{Tick: q.Tick}}
	var found inquiry.PixelResult
	trace := func(replay *rpc.Client) error {
		err := r.advance(ctx, replay, q.Tick)
		if err == nil {
			found, err = rpc.Call(ctx, replay, inquiry.Pixel{At: *q.Pixel})
		}
		return err
	}
	// Which pixel of an offscreen image matters is known only once that has been drawn on the screen.
	if err := r.replay(ctx, inquiry.Subject{DrawsAt: q.Tick}, q.Tick, trace); err != nil {
		return result, err
	}
	err := r.replay(ctx, inquiry.Subject{DrawsAt: q.Tick, Probes: found.Probes}, q.Tick, func(replay *rpc.Client) error {
		err := trace(replay)
		if err == nil {
			result.Color, _, err = colorAt(ctx, replay, *q.Pixel)
		}
		return err
	})
	result.Draws = found.Draws
	result.Notes = q.pixelNotes(found, result.Color)
	return result, err
}

func (q Question) pixelNotes(found inquiry.PixelResult, color string) []string {
	var notes []string
	if q.asked && color != q.color {
		notes = append(notes, fmt.Sprintf(
			`this is from a replay, and the game itself has %s there; "ebipilot verify" finds what does not repeat`, q.color))
	}
	if len(found.Draws) == 0 {
		notes = append(notes, "nothing was drawn there in this tick, so it is cleared or is left from an earlier one")
	}
	if found.Earlier > 0 {
		notes = append(notes, fmt.Sprintf("the list leaves out %s", words.Count(found.Earlier, "earlier draw")))
	}
	if found.Lost > 0 {
		notes = append(notes, fmt.Sprintf("the frame's last %d draws were not kept, and may have reached it too", found.Lost))
	}
	return notes
}
