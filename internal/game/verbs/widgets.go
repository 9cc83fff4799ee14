package verbs

import (
	"strings"

	"github.com/ebipilot/ebipilot/internal/game/widgets"
	"github.com/ebipilot/ebipilot/rpc"
)

func init() { on(listWidgets) }

func listWidgets(g *Game, r request, p rpc.Widgets) (rpc.WidgetsResult, error) {
	return read(g, r, func() (rpc.WidgetsResult, error) {
		all, cut, err := widgets.List(g.Root)
		if err != nil {
			return rpc.WidgetsResult{}, stateError(err)
		}
		result := rpc.WidgetsResult{Reply: g.reply(), Widgets: []rpc.Widget{}, Incomplete: cut}
		for _, w := range all {
			if !keepsWidget(p, w) {
				continue
			}
			result.Matched++
			if result.Matched <= p.Limit {
				result.Widgets = append(result.Widgets, describeWidget(w))
			}
		}
		return result, nil
	})
}

func keepsWidget(p rpc.Widgets, w widgets.Widget) bool {
	hasKind := p.Kind == "" || strings.EqualFold(w.Kind, p.Kind)
	hasLabel := strings.Contains(strings.ToLower(w.Label), strings.ToLower(p.Label))
	return hasKind && hasLabel && (p.Hidden || !w.Hidden)
}

func describeWidget(w widgets.Widget) rpc.Widget {
	return rpc.Widget{
		Kind:     w.Kind,
		Path:     w.Path,
		Depth:    w.Depth,
		X:        w.Box.Min.X,
		Y:        w.Box.Min.Y,
		Width:    w.Box.Dx(),
		Height:   w.Box.Dy(),
		Label:    w.Label,
		Value:    w.Value,
		Data:     w.Data,
		Disabled: w.Disabled,
		Focused:  w.Focused,
		Hidden:   w.Hidden,
	}
}
