package determinism

import "github.com/ebipilot/ebipilot/rpc"

// useControl is a part of the handle that the overlay of 0.3.0 lacks.
type useControl interface {
	Used() (crypto bool, read, written, network []string, kept bool)
	Drawn() uint64
}

// Used returns what the game has used of the world outside it, or nil if that is not known.
func Used() *rpc.Used {
	uses, ok := overlay.(useControl)
	if !ok {
		return nil
	}
	crypto, read, written, network, kept := uses.Used()
	if !kept {
		return nil
	}
	return &rpc.Used{CryptoRand: crypto, FilesRead: read, FilesWritten: written, Network: network}
}

// Drawn returns how many numbers main and the game's methods have drawn from the seed. ok is
// false if that is not known. It is called between ticks.
func Drawn() (n uint64, ok bool) {
	uses, ok := overlay.(useControl)
	if !ok || !Current().Random {
		return 0, false
	}
	return uses.Drawn(), true
}
