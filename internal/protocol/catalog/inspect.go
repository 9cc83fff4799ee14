package catalog

// This file declares the private verbs that are for a person who watches a game.

// LocatorAt asks what a recording would put in place of a click on a pixel.
type LocatorAt struct {
	Returns[Locator]
	X int `json:"x"`
	Y int `json:"y"`
}

// Locator has the fields of the verb mouse that name a target. All are zero if nothing there can be named.
type Locator struct {
	Text   string `json:"text,omitempty"`
	Sprite string `json:"sprite,omitempty"`
	Nth    int    `json:"nth,omitempty"`
}

// ImagePaths asks for the state paths that lead to the same image as some path does.
type ImagePaths struct {
	Returns[ImagePathsResult]
	Path  string `json:"path" required:"true"`
	Limit int    `json:"limit" min:"1" max:"10000" required:"true"`
}

// ImagePathsResult has the shortest paths first. It has none if the path leads to no image.
type ImagePathsResult struct {
	Paths []string `json:"paths"`
}

// ByHand says that the next injected press of the left button is a person's, so that a recording is to name
// what it lands on, as for a real mouse.
type ByHand struct{ Returns[struct{}] }

// TickCosts asks what the ticks that the game still has measures of have cost.
type TickCosts struct {
	Returns[TickCostsResult]
	Since int64 `json:"since" min:"0"`
	// Limit is how many to return. More ticks than that are split into so many groups, each of which gives its slowest.
	Limit int `json:"limit" min:"1" max:"10000" required:"true"`
}

// TickCostsResult has ticks in their order.
type TickCostsResult struct {
	Ticks []TickCost `json:"ticks"`
}

// TickCost is the time of one tick's Update and Draw, and how much it drew.
type TickCost struct {
	Tick      int64   `json:"tick"`
	UpdateMS  float64 `json:"update_ms"`
	DrawMS    float64 `json:"draw_ms"`
	Draws     int64   `json:"draws"`
	DrawCalls int64   `json:"draw_calls"`
}

func init() {
	Declare(Spec[LocatorAt, Locator]{
		Doc:    Doc{Name: "ebipilot.locator_at"},
		Traits: Traits{Private: true, ReadOnly: true},
	})
	Declare(Spec[ImagePaths, ImagePathsResult]{
		Doc:    Doc{Name: "ebipilot.image_paths"},
		Traits: Traits{Private: true, ReadOnly: true},
	})
	Declare(Spec[ByHand, struct{}]{
		Doc:    Doc{Name: "ebipilot.by_hand"},
		Traits: Traits{Private: true},
	})
	Declare(Spec[TickCosts, TickCostsResult]{
		Doc:    Doc{Name: "ebipilot.tick_costs"},
		Traits: Traits{Private: true, ReadOnly: true},
	})
}
