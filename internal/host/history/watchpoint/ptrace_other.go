//go:build !linux || !amd64

package watchpoint

import (
	"errors"

	"github.com/ebipilot/ebipilot/internal/protocol/watched"
)

// Supported is true on the systems where Start can succeed.
const Supported = false

// Start fails on this system.
func Start(int, watched.Route, []int) (*Watch, error) { return nil, errors.ErrUnsupported }
