package state

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// noRootCause is why a path leads nowhere in a game without a Value, as only one in library mode can be.
const noRootCause = "the game has not called library.SetGame, so a path must start with an exporter or a package"

// explainFromPackages adds what the game's packages have to say to the error for a path from the root.
// g may be nil.
func (g *Game) explainFromPackages(miss *pathError) {
	if g == nil || miss.path.Exporter != "" {
		return
	}
	segments := miss.path.Segments
	switch {
	case g.loadErr != nil && segments[0] == "main":
		miss.cause = g.loadErr.Error
		miss.hint = nil
	case g.Value == nil && miss.at == 0:
		miss.cause = func() string { return noRootCause }
		miss.hint = nil
	case miss.at == 0 && miss.path.selector(0) == nil:
		miss.suggestInstead(func() (string, bool) { return g.packageMemberLike(miss.path) })
	}
}

// packageMemberLike suggests a package variable or a constant for a path whose first name the root lacks.
// sure is true if it has that very name.
func (g *Game) packageMemberLike(p Path) (hint string, sure bool) {
	name := p.Segments[0]
	var names []string
	var owners []string
	for _, pkg := range g.Packages() {
		for _, variable := range memberNames(shapeOf(g.packages[pkg].Type()).members) {
			names = append(names, variable)
			owners = append(owners, pkg)
		}
	}
	for _, c := range g.constantTable().all {
		names = append(names, c.Name)
		owners = append(owners, c.Package)
	}

	var exact []string
	for i, candidate := range names {
		if strings.EqualFold(candidate, name) {
			exact = append(exact, fmt.Sprintf("%q", owners[i]+"."+p.withSegment(0, candidate).String()))
		}
	}
	if len(exact) > 0 {
		return "; did you mean " + strings.Join(exact, " or ") + "?", true
	}
	nearest, ok := words.ClosestMatch(name, names)
	if !ok {
		return "", false
	}
	return fmt.Sprintf("; did you mean %q?", owners[slices.Index(names, nearest)]+"."+nearest), false
}

// fieldHint suggests the field of a struct that a segment is most likely a typo of.
func fieldHint(v reflect.Value, segment string) string {
	if v.Kind() != reflect.Struct || isOpaque(v) {
		return ""
	}
	return words.DidYouMean(segment, memberNames(shapeOf(v.Type()).reachable))
}
