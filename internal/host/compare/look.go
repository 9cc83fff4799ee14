package compare

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// maxListed is how many texts, sprites or sounds of each build a difference lists.
	maxListed = 4
	// maxDraws is how many of a frame's draws are compared.
	maxDraws = 20_000
)

// sight is what a build shows and plays in one tick.
type sight struct {
	png []byte
	// rendering is how long the picture took.
	rendering              time.Duration
	texts, sprites, sounds []item
}

// item is a text, a sprite or a sound. Its key leaves out the state's names, which may have changed.
type item struct{ key, text string }

// look adds both builds' pictures to a difference, with the texts, sprites and sounds that only one has.
func (j *job) look(ctx context.Context, r *run, both plays, folder string) error {
	d := r.Difference
	// A build that has crashed in that tick has no picture of it.
	tick := min(d.Tick, both[base].LastTick, both[head].LastTick)
	if tick < 1 {
		return nil
	}
	var sights [2]sight
	var errs [2]error
	eachSide(func(side int) {
		errs[side] = both[side].Revisit(ctx, j.Game.Deadline, []int64{tick}, func(_ int64, replay *rpc.Client) (err error) {
			sights[side], err = sightOf(ctx, replay)
			return err
		})
	})
	if err := cmp.Or(errs[base], errs[head]); err != nil {
		return err
	}
	was := sights[base]
	now := sights[head]
	r.frameCost = now.rendering
	d.Film = []report.FramePair{{Tick: tick, Sides: report.Sides[[]byte]{Base: was.png, Head: now.png}}}
	if d.SoundDiffers {
		d.Sounds = oneSided(was.sounds, now.sounds)
	}
	if err := savePictures(d, folder); err != nil {
		return err
	}
	basePicture, baseErr := picture.Decode(was.png)
	headPicture, headErr := picture.Decode(now.png)
	if err := errors.Join(baseErr, headErr); err != nil {
		return err
	}
	changed := picture.Comparison{}.Compare(basePicture, headPicture)
	if changed.Pixels == 0 {
		return nil
	}
	d.Pixels = &report.PixelChange{Count: changed.Pixels, Box: golden.BoxOf(changed.Box)}
	d.Texts = oneSided(was.texts, now.texts)
	d.Sprites = oneSided(was.sprites, now.sprites)
	r.firstPixel = rpc.Point(changed.First)
	return nil
}

func savePictures(d *report.Difference, folder string) error {
	paths := report.Sides[string]{Base: filepath.Join(folder, "base.png"), Head: filepath.Join(folder, "head.png")}
	err := errors.Join(disk.Picture.Write(paths.Base, d.Film[0].Base), disk.Picture.Write(paths.Head, d.Film[0].Head))
	if err == nil {
		d.Pictures = paths
	}
	return err
}

func sightOf(ctx context.Context, replay *rpc.Client) (sight, error) {
	started := time.Now()
	png, pngErr := screenshot(ctx, replay, 0)
	s := sight{png: png, rendering: time.Since(started)}
	texts, textErr := rpc.Call(ctx, replay, rpc.Text{})
	scene, sceneErr := rpc.Call(ctx, replay, rpc.Scene{Limit: maxDraws})
	audio, audioErr := rpc.Call(ctx, replay, rpc.Audio{Since: scene.Tick})
	for _, label := range texts.Texts {
		s.texts = append(s.texts, item{key: label.String(), text: "text " + label.String()})
	}
	for _, draw := range scene.Draws {
		if draw.Screen != nil && draw.Kind != "text" {
			s.sprites = append(s.sprites, spriteItem(draw))
		}
	}
	for _, player := range audio.Players {
		if player.Playing || player.StartedTick == audio.Tick {
			s.sounds = append(s.sounds, soundItem(player))
		}
	}
	return s, cmp.Or(pngErr, textErr, sceneErr, audioErr)
}

func screenshot(ctx context.Context, replay *rpc.Client, maxSize int) ([]byte, error) {
	shot, err := rpc.Call(ctx, replay, rpc.Screenshot{Base64: true, MaxSize: maxSize})
	if err != nil {
		return nil, err
	}
	return base64.StdEncoding.DecodeString(shot.Data)
}

func spriteItem(draw rpc.Draw) item {
	text := draw.Kind
	if name := cmp.Or(draw.File, draw.Source); name != "" {
		text += fmt.Sprintf(" %s [%v]", name, draw.Region)
	}
	return item{
		key:  fmt.Sprint(draw.Kind, draw.File, draw.Region, draw.Screen),
		text: fmt.Sprintf("%s -> %v", text, draw.Screen),
	}
}

func soundItem(player rpc.AudioPlayer) item {
	how := fmt.Sprintf("from tick %d, at %.3fs and volume %.2f", player.StartedTick, player.Position, player.Volume)
	name := cmp.Or(player.File, player.Name, fmt.Sprint("player ", player.ID))
	return item{key: player.File + how, text: "sound " + name + " " + how}
}

// oneSided returns the first few items of each build that the other has fewer of.
func oneSided(was, now []item) report.Sides[[]string] {
	return report.Sides[[]string]{Base: surplus(was, now), Head: surplus(now, was)}
}

func surplus(items, others []item) []string {
	unmatched := map[string]int{}
	for _, other := range others {
		unmatched[other.key]++
	}
	var texts []string
	for _, candidate := range items {
		unmatched[candidate.key]--
		if unmatched[candidate.key] < 0 {
			texts = append(texts, candidate.text)
		}
	}
	if more := len(texts) - maxListed; more > 0 {
		return append(texts[:maxListed], "and "+words.Count(more, "other"))
	}
	return texts
}
