package rpc

import (
	"fmt"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// Clock reads the game's date and time, after moving them on by Advance. It runs no tick.
type Clock struct {
	returns[ClockResult]
	Advance time.Duration `json:"advance" help:"how far to move the clock on, such as 24h"`
}

// ClockResult has the time that the game now reads.
type ClockResult struct {
	Reply
	// Time is in the format of RFC 3339, with the offset of the game's zone.
	Time string `json:"time"`
	// Zone is the name of the game's time zone, or "Local" for the system's.
	Zone string `json:"zone"`
}

func init() {
	catalog.Declare(catalog.Spec[Clock, ClockResult]{
		Doc: catalog.Doc{
			Name:    "clock",
			Group:   catalog.GroupTime,
			Summary: "Show the game's date and time, or move them on",
			Help: "An advance is like waking from sleep: no tick runs, and each timer, ticker and sleep that has come\n" +
				"due ends once. Update sees the new time on the next tick.",
			Example: "ebipilot clock\n" +
				"ebipilot clock --advance 24h",
		},
		Traits: catalog.Traits{Recorded: true},
		Text: func(_ Clock, r ClockResult) string {
			return fmt.Sprintf("OK: the game's time is %s (%s)", r.Time, r.Zone)
		},
	})
}
