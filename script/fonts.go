package script

import (
	"github.com/tailscale/hujson"

	"github.com/ebipilot/ebipilot/internal/protocol/launch"
)

// Font is a sprite-sheet font in [Launch], with the fields Image, Letters and Cell.
type Font = launch.Font

// fonts reads the launch option of that name.
func (p *parser) fonts(value hujson.Value) []Font {
	list, ok := value.Value.(*hujson.Array)
	if !ok {
		p.fault(value.StartOffset, "fonts must be a list of objects, not %.40s", raw(value))
		return nil
	}
	var fonts []Font
	for _, element := range list.Elements {
		fonts = append(fonts, p.font(element))
	}
	return fonts
}

func (p *parser) font(value hujson.Value) Font {
	faultsBefore := len(p.faults)
	fields := p.fields(value, "a font", "image", "letters", "cell")
	text := func(name string) string {
		var result string
		if member, ok := p.require(fields, name); ok {
			p.decode(member, name, "a string", &result)
		}
		return result
	}
	font := Font{Image: text("image"), Letters: text("letters"), Cell: text("cell")}
	if err := launch.CheckFont(font); err != nil && len(p.faults) == faultsBefore {
		p.fault(value.StartOffset, "%v", err)
	}
	return font
}
