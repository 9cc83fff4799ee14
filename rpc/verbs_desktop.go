package rpc

import (
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// Desktop sets what the game is told of its window, its monitor and its keyboard. Fields that
// are zero change nothing. Recordings use it to reproduce the desktop that they were made on.
type Desktop struct {
	returns[Ack]
	Size     string  `json:"size" help:"the size that Layout is given, such as 682.5x384, whatever the game asks for"`
	Scale    float64 `json:"scale" help:"the device scale factor"`
	Monitor  string  `json:"monitor" help:"the monitor's size, such as 2560x1440"`
	Layout   string  `json:"layout" help:"the keyboard's, such as azerty"`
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
			Summary: "Set what the game is told of its window, monitor and keyboard",
			Help: "Recordings use this to stand in for the desktop that they were made on. It takes one tick. What it\n" +
				"sets stays, except that resize takes over the size again. The layout decides what KeyName gives,\n" +
				"and what injected keys type. The layouts are\n" +
				strings.Join(keys.LayoutNames(), ", ") + ".",
			Example: "ebipilot desktop --scale 2\n" +
				"ebipilot desktop --layout azerty\n" +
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
	_, err := virtual.ParseView(p.Size, p.Scale, p.Monitor, p.Layout)
	return err
}
