package trace

import (
	"encoding/base64"
	"encoding/binary"
	"errors"

	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
)

// Digest stands for a game at one moment.
type Digest struct {
	Tick int64 `json:"tick"`
	// Commands is a hash of the draw commands behind the picture. It counts only if Drawn is set,
	// which it is not after a tick whose Draw was skipped.
	Commands uint64 `json:"commands"`
	Drawn    bool   `json:"drawn"`
	// State counts only if Hashed is set.
	State  statetree.Hash `json:"state"`
	Hashed bool           `json:"hashed"`
	// Random is how many random numbers the game has taken from its seed. It is 0 without a seed.
	Random uint64 `json:"random"`
	// Takes also counts the numbers from the game's own generators, and its ranges over maps.
	Takes uint64 `json:"takes"`
	// Sound is a hash of all the sound so far.
	Sound uint64 `json:"sound"`
}

// Digests is a list that JSON has as one string. A list of objects would take longer to write and
// read than a small game's ticks take to run.
type Digests []Digest

const (
	// packedWords is how many numbers of 8 bytes a packed Digest has. The last has the flags.
	packedWords = 9
	drawnFlag   = 1
	hashedFlag  = 2
)

// MarshalText implements encoding.TextMarshaler.
func (list Digests) MarshalText() ([]byte, error) {
	packed := make([]byte, 0, len(list)*packedWords*8)
	for _, d := range list {
		var flags uint64
		if d.Drawn {
			flags |= drawnFlag
		}
		if d.Hashed {
			flags |= hashedFlag
		}
		words := [packedWords]uint64{
			uint64(d.Tick), d.Commands, d.State.Game, d.State.Library, d.State.Coverage, d.Random, d.Takes, d.Sound, flags,
		}
		for _, word := range words {
			packed = binary.LittleEndian.AppendUint64(packed, word)
		}
	}
	return base64.StdEncoding.AppendEncode(nil, packed), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (list *Digests) UnmarshalText(text []byte) error {
	const size = packedWords * 8
	packed, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return err
	}
	if len(packed)%size != 0 {
		return errors.New("a list of digests is cut short")
	}
	*list = make(Digests, len(packed)/size)
	for i := range *list {
		word := func(n int) uint64 { return binary.LittleEndian.Uint64(packed[i*size+n*8:]) }
		(*list)[i] = Digest{
			Tick:     int64(word(0)),
			Commands: word(1),
			State:    statetree.Hash{Game: word(2), Library: word(3), Coverage: word(4)},
			Random:   word(5),
			Takes:    word(6),
			Sound:    word(7),
			Drawn:    word(8)&drawnFlag != 0,
			Hashed:   word(8)&hashedFlag != 0,
		}
	}
	return nil
}
