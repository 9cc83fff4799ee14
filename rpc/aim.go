package rpc

import (
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// aim is the fields with which Mouse and Touch name a target on the screen.
type aim struct {
	// text points to the field, which check trims.
	text          *string
	sprite, image string
	scroll, async bool
	// hasOptions is true if a field is set that means nothing without a target.
	hasOptions bool
}

func (p *Mouse) aim() aim {
	return aim{
		text:       &p.Text,
		sprite:     p.Sprite,
		image:      p.Image,
		scroll:     p.Scroll,
		async:      p.Async,
		hasOptions: p.Nth != 0 || p.Timeout != nil || p.Scroll || p.Force,
	}
}

func (p *Touch) aim() aim {
	return aim{
		text:       &p.Text,
		sprite:     p.Sprite,
		image:      p.Image,
		scroll:     p.Scroll,
		async:      p.Async,
		hasOptions: p.Nth != 0 || p.Timeout != nil || p.Scroll || p.Force,
	}
}

// targets returns the names of the fields that name a target.
func (a aim) targets() []string {
	var fields []string
	if *a.text != "" {
		fields = append(fields, "text")
	}
	if a.sprite != "" {
		fields = append(fields, "sprite")
	}
	if a.image != "" {
		fields = append(fields, "image")
	}
	return fields
}

func (a aim) hasTarget() bool { return len(a.targets()) > 0 }

// check is told whether the verb's other fields give a position.
func (a aim) check(hasPosition bool) error {
	targets := a.targets()
	switch {
	case len(targets) == 0 && a.hasOptions:
		return catalog.Errorf("text", "nth, timeout, scroll and force go with text, sprite or image")
	case len(targets) == 0:
		return nil
	case len(targets) > 1:
		return catalog.Errorf(targets[1], "give only one of text, sprite and image")
	case hasPosition:
		return catalog.Errorf(targets[0], "%s gives the position, so it does not go with another", targets[0])
	case a.scroll && a.async:
		return catalog.Errorf("scroll", "scroll runs ticks, so it does not go with async")
	case *a.text == "":
		return nil
	}
	*a.text = strings.TrimSpace(*a.text)
	if *a.text == "" || strings.ContainsAny(*a.text, "\r\n") {
		return catalog.Errorf("text", "text must be all or part of one line")
	}
	return nil
}
