package explore

import (
	"slices"
	"strings"
	"sync"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

const (
	// maxScreens limits the screens that are kept, since a game that scatters text has a new one in every frame.
	maxScreens = 200
	// maxGoalValues limits the values other than numbers that are kept of each part of the goal.
	maxGoalValues = 8
)

// ledger keeps what the runs have seen, for the search's account. It steers nothing. Any goroutine may use it.
type ledger struct {
	mu      sync.Mutex
	screens [][]string
	texts   []string
	// knownScreens and knownTexts have the same, without their numbers.
	knownScreens, knownTexts map[string]bool
	// goal has the parts of the goal in order, and goalByName the same by the names that results have for them.
	goal       []*report.GoalValue
	goalByName map[string]*report.GoalValue
}

func newLedger(goal string, goalScores scores) *ledger {
	l := &ledger{
		knownScreens: map[string]bool{},
		knownTexts:   map[string]bool{},
		goalByName:   map[string]*report.GoalValue{},
	}
	if condition, err := expr.ParseCondition(goal); err == nil {
		l.watchParts(condition.Root)
	}
	for _, s := range goalScores {
		l.watch(s.pattern.String(), "the number in "+s.quoted)
	}
	return l
}

func (l *ledger) watchParts(node *expr.Node) {
	l.watch(node.Text, node.Text)
	for _, arg := range node.Args {
		l.watchParts(arg)
	}
}

func (l *ledger) watch(name, shownAs string) {
	if l.goalByName[name] == nil {
		l.goalByName[name] = &report.GoalValue{Name: shownAs}
		l.goal = append(l.goal, l.goalByName[name])
	}
}

// add records a segment's result.
func (l *ledger) add(result probe.Result) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.addScreen(result)
	for _, peak := range result.Peaks {
		if value := l.goalByName[peak.Name]; value != nil {
			addPeak(value, peak)
		}
	}
	for _, entry := range result.Values {
		l.addValue(entry)
	}
}

func (l *ledger) addScreen(result probe.Result) {
	var lines, templates []string
	for _, label := range result.Texts {
		template := templateOf(label.Text)
		if !l.knownTexts[template] && len(l.texts) < maxTemplates {
			l.knownTexts[template] = true
			l.texts = append(l.texts, label.Text)
		}
		if !slices.Contains(templates, template) {
			lines = append(lines, label.Text)
			templates = append(templates, template)
		}
	}
	slices.Sort(templates)
	name := strings.Join(templates, "\n")
	if lines != nil && !l.knownScreens[name] && len(l.screens) < maxScreens {
		l.knownScreens[name] = true
		l.screens = append(l.screens, lines)
	}
}

func addPeak(value *report.GoalValue, peak probe.Peak) {
	number := peak.Height
	if peak.Low {
		// Negating 0 would give -0.
		number = 0 - peak.Height
	}
	if value.Range == nil {
		value.Range = &report.Range{Min: number, Max: number}
	}
	value.Range.Min = min(value.Range.Min, number)
	value.Range.Max = max(value.Range.Max, number)
}

// addValue records a "name=value". Either side may have "=" in it too.
func (l *ledger) addValue(entry string) {
	for _, value := range l.goal {
		text, ok := strings.CutPrefix(entry, value.Name+"=")
		if ok && len(value.Values) < maxGoalValues && !slices.Contains(value.Values, text) {
			value.Values = append(value.Values, text)
		}
	}
}

// account returns the part of an account that the ledger knows. The runs must be over.
func (l *ledger) account() report.Account {
	l.mu.Lock()
	defer l.mu.Unlock()
	account := report.Account{
		Screens:   append([][]string{}, l.screens...),
		Texts:     append([]string{}, l.texts...),
		Unreached: []report.Function{},
	}
	for _, value := range l.goal {
		if value.Range != nil || value.Values != nil {
			account.Goal = append(account.Goal, *value)
		}
	}
	return account
}
