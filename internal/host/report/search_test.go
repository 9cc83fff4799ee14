package report

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAHeatMapShrinksToFitATerminal(t *testing.T) {
	heat := Heat{{0, 0, 1, 0, 10, 3}, {0, 0, 0, 0, 0, 0}, {0, 100, 0, 0, 0, 0}}
	if got := heat.Lines(3, 10); !slices.Equal(got, []string{"| .+|", "|   |", "|#  |"}) {
		t.Errorf("got %q", got)
	}
	if heatColor(0) != heatColors[0] || heatColor(1) != heatColors[len(heatColors)-1] {
		t.Errorf("the scale is from %v to %v", heatColor(0), heatColor(1))
	}
}

func TestASearchsPageKeepsTheGamesTextAsText(t *testing.T) {
	const markup = "<script>\x1b"
	stages := []Stage{{Facts: []string{markup}, Visits: Heat{{1}}}, {Visits: Heat{{0}}}}
	search := Search{Findings: []Finding{{Title: markup, Lines: []string{markup}}}, Account: Account{
		Screens:   [][]string{{markup}},
		Texts:     []string{markup},
		Functions: 2,
		Unreached: []Function{{Name: markup}},
		Goal:      []GoalValue{{Name: "name", Values: []string{markup}}},
		Map:       &Map{Position: []string{markup}, Bounds: []Range{{}}, Visits: Heat{{2}}, Stages: stages},
	}}
	path := filepath.Join(t.TempDir(), "report.html")
	// The second write has to recognize the first's file.
	for range 2 {
		if err := search.WriteHTML(path); err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile(path)
	page := string(data)
	shown := strings.Count(page, `&lt;script&gt;\u001b`)
	if err != nil || shown != 8 || strings.Contains(page, "<script") || strings.Count(page, "data:image/png") != 3 {
		t.Errorf("the text is shown %d times, with the error %v, in\n%s", shown, err, page)
	}
}

func TestAMapIsShownInTheShapeOfWhatItCovers(t *testing.T) {
	shapes := map[float64][]Range{
		0.25:     {{Min: -100, Max: 500}, {Max: 2400}},
		12:       {{Max: 640}},
		1.0 / 12: {{Max: 3}, {Max: 2400}},
	}
	for want, bounds := range shapes {
		if got := (Map{Bounds: bounds}).Shape(); got != want {
			t.Errorf("%v has the shape %v, want %v", bounds, got, want)
		}
	}
}
