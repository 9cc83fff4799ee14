package explore

import (
	"strings"
	"testing"
)

func TestASearchThatPlayedTooLittleIsNotOK(t *testing.T) {
	tests := []struct {
		name   string
		result Result
		wantOK bool
	}{
		{name: "a slow game", result: Result{Status: Status{Ticks: 599}}},
		{name: "one whole run", result: Result{Status: Status{Ticks: 600}}, wantOK: true},
		{name: "an early goal", result: Result{Status: Status{Ticks: 10}, Findings: []Finding{{Kind: Goal}}}, wantOK: true},
	}
	for _, test := range tests {
		report := newReport(t.Context(), Options{}, test.result, nil)
		saysOK := strings.Contains(report.Text, "OK: ")
		if saysOK != test.wantOK || (report.Error == nil) != test.wantOK {
			t.Errorf("%s: the report is %q, with the error %v", test.name, report.Text, report.Error)
		}
	}
}

func TestAReportListsTheErrorsTakenForQuits(t *testing.T) {
	result := Result{Status: Status{Ticks: 600}, Quits: map[string]int{"window closed": 2}}
	text := newReport(t.Context(), Options{}, result, nil).Text
	if !strings.HasPrefix(text, `2 runs ended with the error "window closed"`) {
		t.Errorf("the report is %q", text)
	}
}
