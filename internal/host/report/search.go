package report

import (
	"bytes"
	_ "embed" // The page is embedded.
	"html/template"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

//go:embed search.html
var searchHTML string

// Search is the outcome of one search, for its page.
type Search struct {
	Account
	// Verdict is the heading, and Figures the line under it.
	Verdict, Figures string
	// Failed is set if the search has found a fault, or has missed its goal.
	Failed bool
	// Findings has what the terminal says of each.
	Findings []string
}

// searchPage is the data for search.html.
type searchPage struct {
	Search
	Style template.CSS
}

// WriteHTML writes the search's page to a file. The page needs no other.
func (s Search) WriteHTML(path string) error {
	heatMap := func(h Heat) (template.URL, error) {
		png, err := h.picture(s.Map.Visits.Most())
		return dataURL(png), err
	}
	layout, err := template.New("search").Funcs(pageFuncs).Funcs(template.FuncMap{"heatMap": heatMap}).Parse(searchHTML)
	if err != nil {
		return err
	}
	var html bytes.Buffer
	if err := layout.Execute(&html, searchPage{Search: s, Style: template.CSS(pageCSS)}); err != nil {
		return err
	}
	return disk.Report.Write(path, html.Bytes())
}
