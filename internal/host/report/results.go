package report

import "html/template"

// Results is the report of a comparison or a search, in pieces of HTML. Its own file has them in this order, and
// so does the page of "ebipilot ui".
type Results struct {
	Heading  template.HTML `json:"heading"`
	Sections []Section     `json:"sections"`
}

// Section is one topic of Results.
type Section struct {
	HTML  template.HTML `json:"html"`
	Cases []Case        `json:"cases,omitempty"`
}

// Case is a run that differs, or a finding. A reader can fold it away.
type Case struct {
	Title      string        `json:"title"`
	HTML       template.HTML `json:"html"`
	StartsOpen bool          `json:"starts_open"`
	// Script, if there is one, plays the case. Its path has slashes, and is from the report's folder.
	Script string `json:"script,omitempty"`
	// tick is the one to look at, or 0 for the script's last.
	tick int64
}

// add leaves out a section that is empty.
func (r *Results) add(html template.HTML, cases ...Case) {
	if html != "" {
		r.Sections = append(r.Sections, Section{HTML: html, Cases: cases})
	}
}

// resultsPage is the data for the template "results".
type resultsPage struct {
	Results
	Document document
	// Links has the titles of the first sections, for a list of contents.
	Links []string
}
