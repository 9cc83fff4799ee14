package rpc

import (
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// Desktop sets what the game is told of its window, its monitor and the lock keys. Fields that
// are zero change nothing. Recordings use it to reproduce the desktop that they were made on.
type Desktop struct {
	returns[Ack]
	Size     string  `json:"size" help:"the size that Layout is given, such as 800x600 or 682.5x384, whatever the game then asks for"`
	Scale    float64 `json:"scale" help:"the device scale factor"`
	Monitor  string  `json:"monitor" help:"the monitor's size, such as 2560x1440"`
	Focused  *bool   `json:"focused" help:"whether the window has focus; unlike window blur, this releases no key"`
	CapsLock *bool   `json:"caps_lock" help:"whether Caps Lock is on"`
	NumLock  *bool   `json:"num_lock" help:"whether Num Lock is on"`
	Async    bool    `json:"async" help:"run no tick: the input starts on the next one"`
}

func init() {
	catalog.Declare(catalog.Spec[Desktop, Ack]{
		Doc: catalog.Doc{
			Name:    "desktop",
			Group:   catalog.GroupInput,
			Summary: "Set what the game is told of its window, monitor and lock keys",
			Help: "Recordings use this to stand in for the desktop that they were made on. It takes one tick. What it\n" +
				"sets stays, except that resize takes over the size again.",
			Example: "ebipilot desktop --scale 2\n" +
				"ebipilot desktop --focused=false --caps_lock",
		},
		Traits: catalog.Traits{RunsTicks: true},
		Check:  checkDesktop,
		Text:   func(Desktop, Ack) string { return "OK: desktop set" },
	})
}

func checkDesktop(p *Desktop) error {
	nothingSet := Desktop{Async: p.Async}
	if *p == nothingSet {
		return catalog.Errorf("size", "desktop needs something to set, such as scale")
	}
	_, err := virtual.ParseView(p.Size, p.Scale, p.Monitor)
	return err
}
