package rpc

import (
	"fmt"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

const minFactor, maxFactor = 0.001, 1e6

// Speed reads or sets how fast a running game goes.
type Speed struct {
	returns[SpeedResult]
	Factor *float64 `json:"factor" arg:"word" help:"how many times faster than real time to run, such as 4 or 0.25"`
	TPS    *int     `json:"tps" min:"1" max:"1000000" help:"the game's ticks a second, as SetTPS sets them"`
}

// SpeedResult has the speed now in force.
type SpeedResult struct {
	Reply
	Factor float64 `json:"factor"`
	// TPS is the game's setting; -1 is SyncWithFPS.
	TPS int `json:"tps"`
}

func init() {
	catalog.Declare(catalog.Spec[Speed, SpeedResult]{
		Doc: catalog.Doc{
			Name: "speed", Group: catalog.GroupTime, Summary: "Speed a running game up or slow it down",
			Help: "The game cannot tell a factor: its ticks and its clock are as ever, and only come faster or slower.\n" +
				"It is silent meanwhile. The TPS is the game's own setting, which it can see and change. A paused\n" +
				"game stays paused.",
			Example: "ebipilot speed --factor 4\nebipilot speed --tps 30",
		},
		Traits: catalog.Traits{Recorded: true},
		Check: func(p *Speed) error {
			if p.Factor != nil && (*p.Factor < minFactor || *p.Factor > maxFactor) {
				return catalog.Errorf("factor", "factor must be from %v to %.0f, but is %v; pause stops a game", minFactor, maxFactor, *p.Factor)
			}
			return nil
		},
		Text: func(_ Speed, r SpeedResult) string {
			return fmt.Sprintf("OK: speed %vx at %s TPS", r.Factor, tpsText(r.TPS))
		},
	})
}

func tpsText(tps int) string {
	if tps < 0 {
		return "SyncWithFPS"
	}
	return fmt.Sprint(tps)
}
