package vet

import (
	"fmt"
	"slices"
)

// checkLiveCode finds the mistakes that are such wherever the game reaches them.
func (p *program) checkLiveCode() []Finding {
	var findings []Finding
	for _, f := range p.live {
		for _, s := range f.Sites {
			switch {
			case s.Check == CheckDecoder:
				findings = append(findings, p.checkDecoder(f, s)...)
			case s.Check == CheckCryptoSeed && slices.ContainsFunc(p.trace(f, s.Origin, s.At), traced.isCrypto):
				findings = append(findings, newFinding(s.Check, s.At, s.What))
			case s.Check == CheckReadback && !s.InEveryFrame:
				findings = append(findings, newFinding(s.Check, s.At, s.What))
			}
		}
	}
	return findings
}

func (p *program) checkDecoder(f *function, s site) []Finding {
	if slices.Contains(p.formats, anyFormat) {
		return nil
	}
	var findings []Finding
	for _, source := range p.trace(f, s.Origin, s.At) {
		for _, file := range source.Files {
			if format, _ := formatOf(file); !slices.Contains(p.formats, format.name) {
				finding := newFinding(s.Check, source.at, file)
				finding.Fix = fmt.Sprintf("Add import _ %q.", format.decoder)
				findings = append(findings, finding)
			}
		}
	}
	if len(findings) == 0 && len(p.formats) == 0 {
		return []Finding{newFinding(s.Check, s.At, "an image")}
	}
	return findings
}

// traced is one of the sources of a value.
type traced struct {
	origin
	// at is the call to which the source is given.
	at position
}

func (t traced) isCrypto() bool { return t.Crypto }

// trace follows a value in a function back to the arguments of its callers, and into the functions that return it.
func (p *program) trace(f *function, from origin, at position) []traced {
	type parameter struct {
		function *function
		index    int
	}
	var sources []traced
	// visit adds an origin, and returns the parameters that it leads on to.
	visit := func(f *function, o origin, at position) []parameter {
		sources = append(sources, traced{o, at})
		results := func(callee *function) []*function { return p.find(callee.Results.Calls...) }
		for _, callee := range closure(p.find(o.Calls...), results) {
			sources = append(sources, traced{callee.Results, at})
		}
		var parameters []parameter
		for _, index := range o.Params {
			parameters = append(parameters, parameter{f, index})
		}
		return parameters
	}
	closure(visit(f, from, at), func(wanted parameter) []parameter {
		var further []parameter
		for _, caller := range p.live {
			for _, c := range caller.Calls {
				if c.Callee == wanted.function.ID && wanted.index < len(c.Args) && !c.Silenced {
					further = append(further, visit(caller, c.Args[wanted.index].Origin, c.At)...)
				}
			}
		}
		return further
	})
	return sources
}
