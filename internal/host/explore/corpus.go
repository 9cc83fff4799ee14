package explore

import (
	"slices"
	"strings"
	"sync"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

const (
	// maxVariants is how many values of one template count as features, so that a counter cannot flood the corpus.
	// A template is a line of text without its numbers, or the path of a value.
	maxVariants = 12
	// maxTemplates is how many templates there may be.
	maxTemplates = 2000
	// launchCostTicks is about how many ticks take as long as starting a game does.
	launchCostTicks = 4000
)

// These are the weights of features. What is new in kind weighs more than what is new only in number.
const (
	// hitCountWeight is for a known block of code that has run more often than before.
	hitCountWeight = 1
	textWeight     = 3
	blockWeight    = 8
	questionWeight = 8
)

// feature is something that a run can reach. Only one of its fields is set.
type feature struct {
	hit      probe.Hit
	question probe.Question
	// text is a line on the screen, or a value in a condition as "path=value".
	text string
}

// entry is a plan to start runs from, with the strategy that generated the end of it. It does not change once stored.
type entry struct {
	plan     plan
	strategy strategy
}

// cell is what the corpus knows of one feature.
type cell struct {
	// shortest is about the quickest known way to the feature.
	shortest *entry
	// alternate is another way, since the quickest may lack what matters further on, such as an item.
	alternate *entry
	weight    float64
	// visits counts the runs that have reached the feature or started from it.
	visits int
	// lastRun is the number of the latest run that reached it.
	lastRun int64
}

// corpus has plans to everything that runs have reached. Any goroutine may use it.
type corpus struct {
	mu        sync.Mutex
	byFeature map[feature]*cell
	// cells has the values of byFeature in a fixed order, so that a seed chooses the same ones.
	cells []*cell
	// variants counts the features of each template.
	variants map[string]int
	// blocks has the blocks of code that have run.
	blocks     map[uint64]bool
	objectives []*objective
}

func newCorpus() *corpus {
	return &corpus{
		byFeature: map[feature]*cell{},
		variants:  map[string]int{},
		blocks:    map[uint64]bool{},
	}
}

// observation is the result of one segment of a run.
type observation struct {
	// run is the run's number.
	run int64
	// plan is the run's plan up to the end of the segment.
	plan     plan
	strategy strategy
	result   probe.Result
	// origin is the game's tick at the start of the plan.
	origin int64
	// replayed is set if the segment was replayed rather than generated.
	replayed bool

	// stored is nil until entry is first called.
	stored *entry
}

// entry returns the observation's plan and strategy for the corpus to keep.
// The run goes on changing its strategy, so that is copied, but only once and only if it is needed.
func (o *observation) entry() *entry {
	if o.stored == nil {
		o.stored = &entry{plan: o.plan, strategy: o.strategy.clone()}
	}
	return o.stored
}

// entryUntil is like entry, but cuts the plan at one of the game's ticks.
func (o *observation) entryUntil(gameTick int64) entry {
	return entry{plan: o.plan.until(gameTick - o.origin), strategy: o.entry().strategy}
}

// add records what a segment reached, and reports whether any of that is new.
func (c *corpus) add(o *observation) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	cellsBefore := len(c.cells)
	for _, hit := range o.result.Hits {
		weight := float64(hitCountWeight)
		if !c.blocks[hit.Block()] {
			c.blocks[hit.Block()] = true
			weight = blockWeight
		}
		c.addFeature(o, feature{hit: hit}, weight)
	}
	for _, question := range o.result.Asked {
		c.addFeature(o, feature{question: question}, questionWeight)
	}
	for _, label := range o.result.Texts {
		c.addText(o, label.Text, templateOf(label.Text))
	}
	for _, value := range o.result.Values {
		path, _, _ := strings.Cut(value, "=")
		c.addText(o, value, path)
	}

	novel := len(c.cells) > cellsBefore
	for _, peak := range o.result.Peaks {
		if c.addPeak(o, peak) {
			novel = true
		}
	}
	return novel
}

// addFeature records that a feature was reached. The weight matters only if the feature is new.
func (c *corpus) addFeature(o *observation, f feature, weight float64) {
	reached := c.byFeature[f]
	switch {
	case reached == nil:
		reached = &cell{shortest: o.entry(), weight: weight}
		c.byFeature[f] = reached
		c.cells = append(c.cells, reached)
	case muchShorter(o.plan.Ticks+segmentTicks, reached.shortest.plan.Ticks):
		reached.shortest = o.entry()
	}
	if reached.lastRun == o.run {
		return
	}
	reached.lastRun = o.run
	reached.visits++

	affordable := o.plan.Ticks < 2*reached.shortest.plan.Ticks+launchCostTicks
	usefulAlternate := affordable && !o.replayed && reached.weight > hitCountWeight
	if reached.alternate == nil || usefulAlternate {
		reached.alternate = o.entry()
	}
}

// muchShorter reports whether a plan of ticks saves enough, a quarter, to replace one of oldTicks.
func muchShorter(ticks, oldTicks int64) bool { return ticks < oldTicks*3/4 }

// addText records a line of text or a value, unless it is new and there is no room for it.
func (c *corpus) addText(o *observation, text, template string) {
	f := feature{text: text}
	if c.byFeature[f] == nil {
		variants := c.variants[template]
		noRoomForTemplate := variants == 0 && len(c.variants) >= maxTemplates
		if noRoomForTemplate || variants >= maxVariants {
			return
		}
		c.variants[template]++
	}
	c.addFeature(o, f, textWeight)
}

// addPeak records how far a number went, and reports whether that is progress.
func (c *corpus) addPeak(o *observation, peak probe.Peak) bool {
	for _, known := range c.objectives {
		if known.name == peak.Name && known.low == peak.Low {
			return known.update(o, peak)
		}
	}
	c.objectives = append(c.objectives, newObjective(o, peak))
	return false
}

// hasNewBlock reports whether any of some hits is in a block that no run has reported.
func (c *corpus) hasNewBlock(hits []probe.Hit) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.ContainsFunc(hits, func(hit probe.Hit) bool { return !c.blocks[hit.Block()] })
}

// coveredBlocks returns how many blocks of code have run.
func (c *corpus) coveredBlocks() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.blocks)
}
