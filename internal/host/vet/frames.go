package vet

import (
	"regexp"
	"slices"
)

// frameWalk follows the calls that are made in every frame.
//
// A condition in Draw is either a mode, such as being paused, which holds for frame after frame, or it
// may be rare, such as a cache being empty. It is taken to be a mode if it reads only what Draw never
// writes. In Update nothing tells a mode from an event, so only what runs under no condition is followed.
type frameWalk struct {
	*program
	// counters has the places that any code steps.
	counters map[string]bool
	// latches has the places by which Draw can keep itself from doing something again.
	latches map[string]bool
	// resets has the writes that may set a variable afresh for each frame.
	resets []write
	// paths has the names of the functions on the way to each visit.
	paths    map[visit][]string
	findings []Finding
}

// visit is a function, as it is reached in one way.
type visit struct {
	function *function
	inDraw   bool
	// conditional is set if the function is not sure to run in every frame of the whole game.
	conditional bool
	// lasting has a bit for each parameter that leads to state which outlasts the frame.
	lasting uint64
	// receiver is the call that gets what the function returns, and does not just return it. It may be nil.
	receiver *call
}

func (p *program) checkFrames() []Finding {
	w := &frameWalk{program: p, counters: map[string]bool{}, latches: map[string]bool{}, paths: map[visit][]string{}}
	for _, f := range p.live {
		noteSteps(w.counters, f.Writes)
	}
	const inDraw = true
	updates := slices.Concat(p.startsOf("Update", !inDraw), p.startsOf("Layout", !inDraw), p.startsOf("LayoutF", !inDraw))
	for _, v := range w.walk(updates) {
		for _, written := range v.function.Writes {
			if !written.Guard.Conditional {
				w.resets = append(w.resets, written)
			}
		}
	}
	draws := slices.Concat(p.startsOf("Draw", inDraw), p.startsOf("DrawFinalScreen", inDraw))
	w.noteWritesOfDraw(draws)
	w.walk(draws)
	return w.findings
}

// walk checks all that some methods lead to, and returns that.
func (w *frameWalk) walk(starts []visit) []visit {
	for _, start := range starts {
		w.paths[start] = []string{start.function.Name}
	}
	return closure(starts, w.enter)
}

// startsOf returns a method of the game that is given to the engine, and of each other type that is used as a Game.
func (p *program) startsOf(name string, inDraw bool) []visit {
	const receiverLasts = 1
	var starts []visit
	for _, f := range p.live {
		for _, game := range f.Games {
			for _, m := range p.methodOf(game, name) {
				starts = append(starts, visit{function: m, inDraw: inDraw, lasting: receiverLasts})
			}
		}
	}
	for _, m := range p.calleesThrough(gameType, name) {
		starts = append(starts, visit{function: m, inDraw: inDraw, conditional: !inDraw, lasting: receiverLasts})
	}
	return starts
}

func noteSteps(stepped map[string]bool, writes []write) {
	for _, written := range writes {
		if written.Steps {
			stepped[written.Place[0]] = true
		}
	}
}

func (w *frameWalk) noteWritesOfDraw(starts []visit) {
	var draws []*function
	for _, start := range starts {
		draws = append(draws, start.function)
	}
	var writes []write
	for _, f := range w.reachableFrom(draws) {
		writes = append(writes, f.Writes...)
	}
	w.resets = append(w.resets, writes...)
	stepped := map[string]bool{}
	noteSteps(stepped, writes)
	for _, written := range writes {
		// Such a flag is set only after many frames.
		endsAnimation := written.SetsFlag && anyIn(stepped, written.Guard.Reads)
		for _, name := range written.Place {
			w.latches[name] = w.latches[name] || !endsAnimation
		}
	}
}

func anyIn(set map[string]bool, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return set[name] })
}

// enter checks a function's sites, and returns the visits that its calls lead to.
func (w *frameWalk) enter(v visit) []visit {
	if v.function.EndsGame {
		return nil
	}
	for _, s := range v.function.Sites {
		w.checkSite(v, s)
	}
	var visits []visit
	for i := range v.function.Calls {
		c := &v.function.Calls[i]
		if c.Silenced || !w.recurs(v, c.Guard) {
			continue
		}
		for _, callee := range w.calleesOf(c) {
			next := v.through(c, callee)
			if w.paths[next] == nil {
				w.paths[next] = append(slices.Clone(w.paths[v]), callee.Name)
			}
			visits = append(visits, next)
		}
	}
	return visits
}

func (v visit) through(c *call, callee *function) visit {
	entersScene := c.Interface != "" && !v.inDraw
	next := visit{function: callee, inDraw: v.inDraw, conditional: v.conditional || c.Guard.Conditional || entersScene}
	next.receiver = c
	if c.Fate == returned {
		next.receiver = v.receiver
	}
	for i, arg := range c.Args {
		if v.lasts(arg.Root) {
			next.lasting |= 1 << i
		}
	}
	return next
}

func (v visit) lasts(r root) bool { return r == rootGlobal || (r >= 0 && v.lasting&(1<<r) != 0) }

// recurs reports whether code under a guard runs in frame after frame, once it runs at all.
func (w *frameWalk) recurs(v visit, g guard) bool {
	if !v.inDraw {
		return !g.Conditional && !g.Rare
	}
	guards := closure([]*guard{&g}, func(g *guard) []*guard {
		var answers []*guard
		for _, callee := range w.find(g.Calls...) {
			answers = append(answers, &callee.Answer)
		}
		return answers
	})
	return !slices.ContainsFunc(guards, func(g *guard) bool {
		callsLibrary := len(w.find(g.Calls...)) < len(g.Calls)
		return g.Rare || g.Periodic || callsLibrary || anyIn(w.latches, g.Reads) || anyIn(w.counters, g.Equates)
	})
}

func (w *frameWalk) checkSite(v visit, s site) {
	if v.conditional && !v.inDraw {
		// The Update of a scene may run only once, to load something.
		return
	}
	switch s.Check {
	case CheckNewImage, CheckNewFont, CheckNewShader:
		w.checkMaker(v, s)
	case CheckReadback:
		if s.InEveryFrame && w.recurs(v, s.Guard) {
			w.report(v, s, s.At)
		}
	case CheckDrawInput:
		if v.inDraw {
			w.report(v, s, s.At)
		}
	case CheckDrawState:
		if v.inDraw && v.lasts(s.Root) && w.recurs(v, guardOfStep(s)) && !w.isScratch(s.Place) {
			w.report(v, s, s.At)
		}
	case CheckDecoder, CheckCryptoSeed:
	}
}

// checkMaker reports what is made in every frame. Under a condition, what is kept may be a cache being filled.
func (w *frameWalk) checkMaker(v visit, s site) {
	at := s.At
	outcome := s.Fate
	if outcome == returned && v.receiver != nil {
		// A loader is not at fault for being called too often.
		at = v.receiver.At
		outcome = v.receiver.Fate
	}
	isConditional := v.conditional || s.Guard.Conditional
	if w.recurs(v, s.Guard) && (outcome == dropped || !isConditional) {
		w.report(v, s, at)
	}
}

// guardOfStep returns a step's guard without what animations have: a limit, and a step in only some frames.
func guardOfStep(s site) guard {
	g := s.Guard
	g.Periodic = false
	g.Equates = nil
	g.Reads = slices.DeleteFunc(slices.Clone(g.Reads), func(name string) bool { return slices.Contains(s.Place, name) })
	return g
}

// drawStatistic matches the names of variables that are meant to count Draw's calls or its work.
var drawStatistic = regexp.MustCompile(`(?i)\.\w*(fps|frames|draw|render|stats)\w*$`)

// isScratch reports whether a variable that Draw steps only counts or measures what is drawn. It does if
// its name says so, or if it is set afresh for each frame, other than to wrap it around.
func (w *frameWalk) isScratch(variable place) bool {
	if slices.ContainsFunc(variable, drawStatistic.MatchString) {
		return true
	}
	return slices.ContainsFunc(w.resets, func(written write) bool {
		wraps := slices.Contains(written.Guard.Reads, variable[0])
		return !written.Steps && slices.Contains(variable, written.Place[0]) && !wraps
	})
}

func (w *frameWalk) report(v visit, s site, at position) {
	finding := newFinding(s.Check, at, s.What)
	finding.Calls = w.paths[v]
	w.findings = append(w.findings, finding)
}
