package report

import "github.com/ebipilot/ebipilot/internal/protocol/words"

// Search is the outcome of one search, for its page.
type Search struct {
	Account
	// Verdict is the heading, and Figures the line under it.
	Verdict string `json:"verdict"`
	Figures string `json:"figures"`
	// Failed is set if the search has found a fault, or has missed its goal.
	Failed   bool      `json:"failed"`
	Findings []Finding `json:"findings"`
	// Race is set if the game had the race detector, which a script cannot ask for.
	Race bool `json:"race,omitempty"`
}

// Finding is a fault that a search has found, or its way to the goal.
type Finding struct {
	// Title and Lines are what the terminal says of it.
	Title string   `json:"title"`
	Lines []string `json:"lines"`
	// Script is the name of its script in the search's folder, if it has one.
	Script string `json:"script,omitempty"`
	// Screen is a PNG of the game at the end, if there is one.
	Screen []byte `json:"screen,omitempty"`
}

// WriteHTML writes the search's page to a file. The page needs no other.
func (s Search) WriteHTML(path string) error {
	results, err := s.results()
	if err != nil {
		return err
	}
	return writePage(path, "results", resultsPage{Results: results, Document: newDocument(s.heading())})
}

func (s Search) heading() heading {
	return heading{Verdict: s.Verdict, Facts: "ebipilot explore · " + s.Figures, Failed: s.Failed}
}

func (s Search) results() (Results, error) {
	var pieces renderer
	results := Results{Heading: pieces.render("heading", s.heading())}
	var cases []Case
	for _, f := range s.Findings {
		html := pieces.render("finding", f)
		cases = append(cases, Case{Title: words.Printable(f.Title), HTML: html, StartsOpen: true, Script: f.Script})
	}
	if cases != nil {
		results.add(pieces.render("findings", nil), cases...)
	}
	results.add(pieces.render("goal", s.Account))
	if s.Map != nil {
		results.add(pieces.render("map", s.Map))
	}
	results.add(pieces.render("unreached", s.Account))
	results.add(pieces.render("screens", s.Account))
	return results, pieces.err
}
