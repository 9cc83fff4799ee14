package gameproc

import (
	"fmt"
	"os"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/page"
	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
	"github.com/ebipilot/ebipilot/internal/protocol/hostfiles"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
)

// joinInBrowser is join for a game in a page. The owner keeps its socket, its log and its files.
func (p *Process) joinInBrowser(script page.Script) error {
	joined, given, err := page.Join(script)
	if err != nil {
		return err
	}
	p.Page = joined
	p.Config = given.Config
	p.Files = hostfiles.Files{Owner: joined.Owner}
	// WebGL takes commands at once, and then blocks the page in the first read until it has run them all.
	p.Rendering.OnWork = joined.NoteWork
	p.Owner = joined.Writer(bridge.Reports)
	p.sayHello()
	p.fixOffset()
	p.followTakes()

	switch {
	case p.Config.Lockstep != nil:
		p.Lockstep, err = trace.Greet(joined.Lockstep())
	case p.Config.Trace != "":
		p.Trace = trace.NewWriter(joined.Writer(bridge.Trace))
	}
	if err != nil {
		return err
	}
	past, err := journal.Decode(p.Config.Journal, given.Journal)
	if err != nil {
		return err
	}
	p.past = &past
	p.Journal = journal.NewWriter(joined.Journal(), int64(len(given.Journal)))
	p.Pin(p.Config.Desktop)
	p.pinFirstView()
	return nil
}

// fixOffset gives the game the zone's offset at the date on its own clock. In a browser, Go's local zone is
// one fixed offset, which it takes at the real date.
func (p *Process) fixOffset() {
	start, _, hasClock := p.Runtime.Date()
	if !hasClock {
		return
	}
	offset := page.OffsetAt(start)
	if _, actual := start.Local().Zone(); actual != offset {
		time.Local = time.FixedZone(offsetName(offset), offset)
	}
}

// offsetName names a zone as Go does in a browser, such as "UTC+2" or "UTC-3:30".
func offsetName(seconds int) string {
	sign := "+"
	if seconds < 0 {
		sign = "-"
		seconds = -seconds
	}
	minutes := seconds / 60
	name := fmt.Sprint("UTC", sign, minutes/60)
	if minutes%60 != 0 {
		name += fmt.Sprint(":", minutes%60)
	}
	return name
}

// PID returns the pid by which commands know the game. In a browser it is the browser's.
func (p *Process) PID() int {
	if p.Page != nil {
		return p.Page.PID
	}
	return os.Getpid()
}

// PageHasSize reports whether the launch options have decided the size of the game's page.
func (p *Process) PageHasSize() bool { return p.Config.Width > 0 || p.Config.Device == launch.Phone }
