package verbs

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/game/replay"
	"github.com/ebipilot/ebipilot/internal/game/sound"
	"github.com/ebipilot/ebipilot/internal/protocol/hostfiles"
	"github.com/ebipilot/ebipilot/rpc"
)

var (
	errRealSound = errors.New("this game was started by hand and uses the real sound device; " +
		`start it with "ebipilot launch"`)
	errNoSound = errors.New("the game has not made an audio context, so there is no sound to write")
)

func init() { on(audio) }

// soundSnapshot is read on the game loop, so that the rest can be done off it.
type soundSnapshot struct {
	reply     rpc.Reply
	players   []sound.Named
	recording sound.Recording
}

func audio(g *Game, r request, p rpc.Audio) (rpc.AudioResult, error) {
	if !g.Process.HasSoundDevice() {
		return rpc.AudioResult{}, errRealSound
	}
	snapshot, err := read(g, r, func() (soundSnapshot, error) {
		s := soundSnapshot{reply: g.reply()}
		if device := g.Process.SoundDevice(); device != nil {
			s.players = g.Sounds.Players()
			s.recording = device.Recording(p.Since)
		}
		return s, nil
	})
	if err != nil {
		return rpc.AudioResult{}, err
	}
	result := snapshot.describe()
	if p.Output == "" {
		return result, nil
	}
	if result.SampleRate == 0 {
		return rpc.AudioResult{}, errNoSound
	}
	result.Path, err = g.Process.Files.Save(hostfiles.Sound, p.Output, snapshot.recording.WAV())
	return result, err
}

func (s soundSnapshot) describe() rpc.AudioResult {
	result := rpc.AudioResult{Reply: s.reply, Players: []rpc.AudioPlayer{}, SampleRate: s.recording.Rate}
	if result.SampleRate == 0 {
		return result
	}
	for _, player := range s.players {
		result.Players = append(result.Players, rpc.AudioPlayer{
			ID:          player.ID,
			Playing:     player.Playing,
			Position:    player.Position.Seconds(),
			Volume:      replay.Finite(player.Volume),
			StartedTick: player.Started,
			Name:        player.Path(),
			File:        player.File,
		})
	}
	result.FromTick = s.recording.FirstTick()
	result.Seconds = s.recording.Length().Seconds()
	result.Peak, result.RMS = s.recording.Levels()
	return result
}

// describeSounds names the latest sounds, for a condition that did not hold.
func describeSounds(players []sound.Named) string {
	const shown = 10
	slices.SortStableFunc(players, func(a, b sound.Named) int { return cmp.Compare(b.Started, a.Started) })
	var names []string
	for _, player := range players {
		name := cmp.Or(player.File, player.Path())
		if quoted := strconv.Quote(name); name != "" && len(names) < shown && !slices.Contains(names, quoted) {
			names = append(names, quoted)
		}
	}
	if len(names) == 0 {
		return "no sound with a name has been played"
	}
	return "the latest sounds were " + strings.Join(names, ", ")
}
