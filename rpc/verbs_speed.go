package rpc

import (
	"fmt"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// The limits of Speed.Factor.
const (
	minFactor = 0.001
	maxFactor = 1e6
)

// Speed reads or sets how fast a running game goes. The game cannot detect Factor, but TPS is
// its own setting, which it can see and change.
type Speed struct {
	returns[SpeedResult]
	Factor *float64 `json:"factor" arg:"word" help:"how many times faster than real time to run, such as 4 or 0.25"`
	TPS    *int     `json:"tps" min:"1" max:"1000000" help:"the game's ticks a second, as SetTPS sets them"`
}

// SpeedResult has the speed that is in force.
type SpeedResult struct {
	Reply
	Factor float64 `json:"factor"`
	// TPS is the game's setting of ticks a second; -1 is SyncWithFPS.
	TPS int `json:"tps"`
}

func init() {
	catalog.Declare(catalog.Spec[Speed, SpeedResult]{
		Doc: catalog.Doc{
			Name:    "speed",
			Group:   catalog.GroupTime,
			Summary: "Speed a running game up or slow it down",
			Help: "The game cannot detect a factor: it sees the same ticks and clock, which only come faster or slower.\n" +
				"It is silent meanwhile. The TPS is the game's own setting, which it can see and change. A paused\n" +
				"game stays paused.",
			Example: "ebipilot speed --factor 4\n" +
				"ebipilot speed --tps 30",
		},
		Traits: catalog.Traits{Recorded: true},
		Check:  checkSpeed,
		Text: func(_ Speed, r SpeedResult) string {
			return fmt.Sprintf("OK: speed %vx at %s TPS", r.Factor, tpsText(r.TPS))
		},
	})
}

func checkSpeed(p *Speed) error {
	if p.Factor != nil && (*p.Factor < minFactor || *p.Factor > maxFactor) {
		const format = "factor must be from %v to %.0f, but is %v; pause stops a game"
		return catalog.Errorf("factor", format, minFactor, maxFactor, *p.Factor)
	}
	return nil
}

// tpsText returns a game's TPS setting, which is negative for SyncWithFPS.
func tpsText(tps int) string {
	if tps < 0 {
		return "SyncWithFPS"
	}
	return fmt.Sprint(tps)
}
