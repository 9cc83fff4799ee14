// Command seeds seeds random numbers in several ways.
package main

import (
	cryptorand "crypto/rand"
	"encoding/binary"
	"math/big"
	"math/rand"
	rand2 "math/rand/v2"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

type game struct{}

func (*game) Update() error              { return nil }
func (*game) Draw(*ebiten.Image)         {}
func (*game) Layout(w, h int) (int, int) { return w, h }

func newSeed() int64 {
	var seed int64
	_ = binary.Read(cryptorand.Reader, binary.LittleEndian, &seed)
	return seed
}

func newWorld(seed uint64) {
	rand2.NewPCG(seed, 1) // want "rand.NewPCG gets its seed"
}

func main() {
	rand.NewSource(newSeed()) // want "rand.NewSource gets its seed from crypto/rand"

	var key [32]byte
	_, _ = cryptorand.Read(key[:])
	rand2.NewChaCha8(key) // want "rand.NewChaCha8 gets its seed"

	n, _ := cryptorand.Int(cryptorand.Reader, big.NewInt(99))
	newWorld(n.Uint64())

	token := make([]byte, 8)
	_, _ = cryptorand.Read(token)
	rand.NewSource(time.Now().UnixNano())
	rand2.NewPCG(rand2.Uint64(), 1)
	_ = ebiten.RunGame(&game{})
}
