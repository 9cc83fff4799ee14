package explore

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/rpc"
)

func screenOf(lines ...string) probe.Result {
	var result probe.Result
	for _, line := range lines {
		result.Texts = append(result.Texts, rpc.Label{Text: line})
	}
	return result
}

func TestScreensAndTextsDifferInMoreThanNumbers(t *testing.T) {
	l := newLedger("", nil)
	for _, result := range []probe.Result{
		screenOf("Play", "Quit"), screenOf(), screenOf("Quit", "Play"), screenOf("HP 3", "HP 10"), screenOf("HP 2", "Quit"),
	} {
		l.add(result)
	}
	account := l.account()
	if got := fmt.Sprint(account.Screens, account.Texts); got != "[[Play Quit] [HP 3] [HP 2 Quit]] [Play Quit HP 3]" {
		t.Errorf("got %s", got)
	}
}

func TestTheAccountSaysHowNearTheGoalCame(t *testing.T) {
	o := Options{Goal: `level >= 3 && mode == "a=b" || text("Score 9")`}
	goalScores := scoresIn(o.Goal)
	l := newLedger(o.Goal, goalScores)
	for level := range 3 {
		result := screenOf(fmt.Sprint("Score ", 2*level))
		result.Values = []string{`mode="x=y"`, `other=1`}
		result.Peaks = append(goalScores.peaks(result),
			probe.Peak{Name: "level", Height: float64(level)}, probe.Peak{Name: "level", Low: true},
			probe.Peak{Name: "lev", Height: 7})
		l.add(result)
	}
	text := newReport(t.Context(), o, Result{Account: l.account()}, nil).Text
	const want = `on the way to the goal, level was from 0 to 2; mode was "x=y"; the number in "Score 9" was from 0 to 4`
	if !strings.Contains(text, want+"\nno position was seen") {
		t.Errorf("the report is\n%s", text)
	}
}

func TestAHeatMapHasEveryVisitInItsBounds(t *testing.T) {
	a := newArchive()
	travel(a, visitAt(-2, 1, "key=false"), visitAt(0, 5), visitAt(1, 9, "key=true"))
	travel(a, visitAt(0, 7, "key=false"))
	g := grid{Position: []string{"x"}, CellSize: probe.Point{X: 8, Y: 8}}
	m := a.heatMap(g)
	const want = "x from -16 to 16 [[1 0 2 1]] [{[] 2 1 [[1 0 2 0]]} {[key = true] 1 9 [[0 0 0 1]]}]"
	if got := fmt.Sprint(m.Extent(), " ", m.Visits, m.Stages); got != want {
		t.Errorf("got %s", got)
	}

	travel(a, visitAt(1_000_000, 9))
	m = a.heatMap(g)
	row := m.Visits[0]
	if len(row) > maxMapColumns || row[0] != 4 || row[len(row)-1] != 1 || m.Bounds[0].Max < 8_000_000 {
		t.Errorf("a wide map of %s is %v", m.Extent(), row)
	}
	if newArchive().heatMap(g) != (*report.Map)(nil) {
		t.Error("an empty archive has a map")
	}
}
