package vet

import (
	"slices"
	"strings"
)

// program is the summaries of a game's packages, put together.
type program struct {
	formats   []string
	functions map[string]*function
	methods   map[string][]method
	// live has the functions that the game can reach at all.
	live []*function
	// sources has, for each interface, the types that live code converts to it.
	sources map[string][]string
	// callees caches calleesThrough.
	callees map[[2]string][]*function
}

func link(fact *packageFact) *program {
	p := &program{
		formats:   fact.Formats,
		functions: map[string]*function{},
		methods:   map[string][]method{},
		sources:   map[string][]string{},
		callees:   map[[2]string][]*function{},
	}
	var entries []*function
	for _, s := range fact.Summaries {
		for _, f := range s.Functions {
			p.functions[f.ID] = f
			if f.IsEntry {
				entries = append(entries, f)
			}
		}
		for _, set := range s.Types {
			p.methods[set.Type] = set.Methods
		}
	}
	p.live = closure(entries, p.usedBy)
	for _, f := range p.live {
		for _, c := range f.Conversions {
			p.sources[c.To] = append(p.sources[c.To], c.From)
		}
	}
	return p
}

// usedBy returns the functions that one names, and the methods of the types that it puts in interfaces.
func (p *program) usedBy(f *function) []*function {
	ids := slices.Clone(f.Uses)
	for _, c := range f.Conversions {
		for _, m := range p.methods[c.From] {
			ids = append(ids, m.ID)
		}
	}
	return p.find(ids...)
}

// find returns those of some functions that are the module's.
func (p *program) find(ids ...string) []*function {
	var found []*function
	for _, id := range ids {
		if f := p.functions[id]; f != nil {
			found = append(found, f)
		}
	}
	return found
}

// calleesOf returns the functions of the module that a call can lead to.
func (p *program) calleesOf(c *call) []*function {
	if c.Interface == "" {
		return p.find(c.Callee)
	}
	return p.calleesThrough(c.Interface, c.Callee)
}

// calleesThrough returns a method of each type that the game puts in an interface. A type that merely
// has the right methods is left out.
func (p *program) calleesThrough(interfaceType, key string) []*function {
	cacheKey := [2]string{interfaceType, key}
	callees, cached := p.callees[cacheKey]
	if !cached {
		for _, t := range closure([]string{interfaceType}, func(t string) []string { return p.sources[t] }) {
			callees = append(callees, p.methodOf(t, key)...)
		}
		p.callees[cacheKey] = callees
	}
	return callees
}

// methodOf returns a type's method, if it has that and it is the module's. The key may be only a name.
func (p *program) methodOf(t, key string) []*function {
	for _, m := range p.methods[t] {
		if m.Key == key || strings.HasPrefix(m.Key, key+" ") {
			return p.find(m.ID)
		}
	}
	return nil
}

// reachableFrom returns some functions and all that they may call, under any conditions.
func (p *program) reachableFrom(starts []*function) []*function {
	return closure(starts, func(f *function) []*function {
		var callees []*function
		for i := range f.Calls {
			callees = append(callees, p.calleesOf(&f.Calls[i])...)
		}
		return callees
	})
}

// examine runs every check. It returns nil unless own is the package that makes a game of the others.
func examine(p *program, own *summary) *Report {
	runsGame := func(f *function) bool { return f.RunsGame }
	isMain := func(f *function) bool { return f.ID == own.Path+".main" }
	// A game for mobiles has no main, and hands itself to the engine as its package initialises.
	isMobile := func(f *function) bool { return f.IsEntry && f.RunsGame }
	if !slices.ContainsFunc(own.Functions, isMain) && !slices.ContainsFunc(own.Functions, isMobile) {
		return nil
	}
	if !slices.ContainsFunc(p.live, runsGame) {
		return nil
	}
	report := &Report{Games: []string{own.Path}}
	report.add(p.checkFrames()...)
	report.add(p.checkLiveCode()...)
	return report
}
