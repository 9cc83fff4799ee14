package doctor

import (
	"fmt"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/project"
)

// checkGoLine tells a module whose go line is as high as ebipilot makes it what that can have changed.
// Only its history could tell whether the line was lower, so this is no failure.
func (r *Report) checkGoLine(p *project.Project) {
	line, held := p.GoLineHeldByAgent()
	if !held {
		return
	}
	r.pass("go line", fmt.Sprintf("go %s, as ebipilot requires. If it was lower, the game may behave differently:\n"+
		"loop variables changed in 1.22, timers in 1.23, and rand.Seed does nothing from 1.24.\n"+
		`"go mod edit -godebug default=go1.21", with the old version, undoes all but the first.`, line))
}
